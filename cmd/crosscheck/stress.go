package main

import "github.com/spf13/cobra"

func newStressCommand() *cobra.Command { return &cobra.Command{Use: "stress", Hidden: true} }
