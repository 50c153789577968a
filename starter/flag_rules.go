package starter

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// Annotations of flags and commands.
const (
	// commandLineOnly marks a flag whose variable means something else to a worker in the same environment.
	commandLineOnly = "command-line-only"
	// conflictsWith lists the flags that cannot be given with this one.
	conflictsWith = "conflicts-with"
	// lastFlagWins marks a command whose flags are settings, which scripts override by repeating them.
	lastFlagWins = "last-flag-wins"
)

func annotate(flag *pflag.Flag, key string, values ...string) {
	if flag.Annotations == nil {
		flag.Annotations = map[string][]string{}
	}
	flag.Annotations[key] = append(flag.Annotations[key], values...)
}

func notFromEnvironment(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		annotate(cmd.Flags().Lookup(name), commandLineOnly, "true")
	}
}

// exclusive refuses any two of the flags together. --json may be among them.
func exclusive(cmd *cobra.Command, names ...string) {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag != nil {
			annotate(flag, conflictsWith, slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })...)
		}
	}
}

// settleFlags refuses flags that are repeated or conflict, and fills in the others from the environment.
func (a *app) settleFlags(cmd *cobra.Command) (err error) {
	flags := cmd.Flags()
	typed := map[string]bool{}
	flags.Visit(func(flag *pflag.Flag) {
		typed[flag.Name] = true
		if value, counted := flag.Value.(*countedValue); !counted || !value.overridden {
			return
		}
		if cmd.Annotations[lastFlagWins] != "" {
			a.note("Warning: --%s is given more than once, and the last one counts.", flag.Name)
		} else {
			err = errors.Join(err, fmt.Errorf("--%s is given more than once, and takes one value", flag.Name))
		}
	})
	flags.VisitAll(func(flag *pflag.Flag) {
		variable := "MEDYA_" + strings.ToUpper(strings.ReplaceAll(flag.Name, "-", "_"))
		value := os.Getenv(variable)
		if value == "" || typed[flag.Name] || flag.Annotations[commandLineOnly] != nil || rivalAmong(flags, flag.Name, typed) != "" {
			return // what is typed outranks a variable
		}
		if flags.Set(flag.Name, value) != nil {
			err = errors.Join(err, fmt.Errorf("%s is not a valid %s", variable, flag.Value.Type()))
		}
	})
	given := map[string]bool{}
	flags.Visit(func(flag *pflag.Flag) {
		if flag.Value.Type() == "bool" && flag.Value.String() == "false" {
			return
		}
		if rival := rivalAmong(flags, flag.Name, given); rival != "" {
			err = errors.Join(err, fmt.Errorf("--%s and --%s cannot be used together", rival, flag.Name))
		}
		given[flag.Name] = true
	})
	return err
}

func rivalAmong(flags *pflag.FlagSet, name string, among map[string]bool) string {
	for _, other := range slices.Sorted(maps.Keys(among)) {
		if slices.Contains(flags.Lookup(name).Annotations[conflictsWith], other) || slices.Contains(flags.Lookup(other).Annotations[conflictsWith], name) {
			return other
		}
	}
	return ""
}

// countedValue notices when a flag that holds one value is given a second, different one.
type countedValue struct {
	pflag.Value
	given, overridden bool
}

func (v *countedValue) Set(typed string) error {
	before := v.String()
	err := v.Value.Set(typed)
	v.overridden, v.given = v.overridden || v.given && v.String() != before, true
	return err
}

// countRepeats wraps the flags of the command that is about to run. Help keeps the plain ones, by whose
// types it knows which defaults to leave out.
func countRepeats(root *cobra.Command, args []string) {
	cmd, _, err := root.Find(args)
	if err != nil || slices.Contains(args, "--help") || slices.Contains(args, "-h") {
		return
	}
	wrap := func(flag *pflag.Flag) {
		if _, takesMany := flag.Value.(pflag.SliceValue); !takesMany {
			flag.Value = &countedValue{Value: flag.Value}
		}
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		if root.PersistentFlags().Lookup(flag.Name) != flag {
			wrap(flag)
		}
	})
	root.PersistentFlags().VisitAll(wrap)
}

// ifGiven returns a flag's value, or nil if the flag was not given.
func ifGiven[T any](cmd *cobra.Command, name string, value T) *T {
	if !cmd.Flags().Changed(name) {
		return nil
	}
	return &value
}
