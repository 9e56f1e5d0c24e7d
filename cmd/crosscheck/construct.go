package main

import "github.com/spf13/cobra"

func newConstructCommand() *cobra.Command { return &cobra.Command{Use: "construct", Hidden: true} }
