package main

import "github.com/spf13/cobra"

func newSolveCommand() *cobra.Command { return &cobra.Command{Use: "solve", Hidden: true} }
