package main

import "github.com/spf13/cobra"

func newRecordCommand() *cobra.Command { return &cobra.Command{Use: "record", Hidden: true} }
