package main

import "github.com/spf13/cobra"

func newRegressCommand() *cobra.Command { return &cobra.Command{Use: "regress", Hidden: true} }
