package main

import "github.com/spf13/cobra"

func newAnswersCommand() *cobra.Command { return &cobra.Command{Use: "answers", Hidden: true} }
