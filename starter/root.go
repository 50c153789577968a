// Package starter is the command line.
package starter

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"medya/internal/embedded/datadir"
)

// version is set by the release build.
var version = "0.1.0-dev"

// app holds what every command shares.
type app struct {
	launch      datadir.Launcher
	in          io.Reader
	out, errOut io.Writer

	data, temporal, clickHouse string
	json                       bool
}

// Main runs the command line and returns the exit status.
func Main(launch datadir.Launcher) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the process at once
	a := &app{launch: launch, in: os.Stdin, out: os.Stdout, errOut: os.Stderr}
	err := a.run(ctx, os.Args[1:])
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		fmt.Fprintln(os.Stderr, "medya: interrupted")
	default:
		fmt.Fprintln(os.Stderr, "medya:", withAdvice(err))
	}
	return 1
}

func (a *app) run(ctx context.Context, args []string) error {
	root := a.root()
	root.SetArgs(args)
	countRepeats(root, args)
	return root.ExecuteContext(ctx)
}

func (a *app) root() *cobra.Command {
	root := &cobra.Command{
		Use:   "medya",
		Short: "Reads news sites' feeds courteously and finds what your customers watch",
		Long: `Medya reads news sites' feeds and news sitemaps, matches each headline against the brands, people
and topics that customers watch, and tells them.

Most flags are also variables: --min-interval is MEDYA_MIN_INTERVAL.`,
		Example: `  medya up --demo                              # try it, with no network
  medya up                                     # run it, and in another terminal:
  medya watch add merkez '"Merkez Bankası"'
  medya press add --kind national
  medya mentions --follow`,
		Version: version, SilenceUsage: true, SilenceErrors: true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return a.settleFlags(cmd) },
	}
	root.SetOut(a.out)
	root.SetErr(a.errOut)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, cmd.CommandPath())
	})
	flags := root.PersistentFlags()
	flags.StringVar(&a.data, "data", string(datadir.Default()), "the data `folder`, through which commands find a running \"medya up\"")
	flags.StringVar(&a.temporal, "temporal", "", "`host:port` of a Temporal of your own; TLS and keys come from TEMPORAL_* variables")
	flags.StringVar(&a.clickHouse, "clickhouse", "", "`DSN` of a ClickHouse of your own; MEDYA_CLICKHOUSE keeps its password out of the process list")
	flags.BoolVar(&a.json, "json", false, "print one JSON object a line")
	for _, section := range []struct {
		title    string
		commands []*cobra.Command
	}{
		{"Run:", []*cobra.Command{
			upCommand(a), workerCommand(a), statusCommand(a), settingsCommand(a), keyCommand(a), lanesCommand(a), backupCommand(a), restoreCommand(a),
		}},
		{"Say what to read and watch:", []*cobra.Command{pressCommand(a), feedCommand(a), siteCommand(a), outletCommand(a), watchCommand(a), customerCommand(a)}},
		{"See what was found:", []*cobra.Command{
			deskCommand(a), coverageCommand(a), mentionsCommand(a), eventCommand(a), dossierCommand(a), alertCommand(a), digestCommand(a), reportCommand(a),
			queryCommand(a),
		}},
		{"Curate it:", []*cobra.Command{mentionCommand(a), ruleGroupCommand(a), itemCommand(a), erasureCommand(a)}},
		{"Let people and programs in:", []*cobra.Command{userCommand(a), tokenCommand(a)}},
		{"Without a server:", []*cobra.Command{parseCommand(a), matchCommand(a), groupCommand(a), robotsCommand(a), checkCommand(a)}},
	} {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, command := range section.commands {
			command.GroupID = section.title
			root.AddCommand(command)
		}
	}
	return root
}

// group makes a command that only holds others, and refuses a subcommand that it does not have.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

// command makes a command whose usage line says how many arguments it takes: NAME, [NAME] or NAME...
func command(use, short, example string, run func(ctx context.Context, args []string) error) *cobra.Command {
	parameters := strings.Fields(use)[1:]
	least, most := len(parameters)-strings.Count(use, "["), len(parameters)
	return &cobra.Command{
		Use: use, Short: short, Example: "  " + strings.ReplaceAll(example, "\n", "\n  "),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) < least || len(args) > most && !strings.Contains(use, "...") {
				return fmt.Errorf("usage: %s, as in:\n%s", cmd.UseLine(), cmd.Example)
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return run(cmd.Context(), args) },
	}
}
