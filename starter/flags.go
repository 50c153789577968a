package starter

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"medya/internal/feed"
)

type choiceValue struct {
	target  *string
	allowed []string
}

// choice is a flag that takes one of a few words, in any case.
func choice(target *string, allowed ...string) pflag.Value { return choiceValue{target, allowed} }

func (c choiceValue) String() string { return *c.target }
func (c choiceValue) Type() string   { return strings.Join(c.allowed, "|") }

func (c choiceValue) Set(typed string) error {
	*c.target = strings.ToLower(typed)
	if !slices.Contains(c.allowed, *c.target) {
		return errors.New("it must be one of " + strings.Join(c.allowed, ", "))
	}
	return nil
}

func yesFlag(cmd *cobra.Command, yes *bool) {
	cmd.Flags().BoolVarP(yes, "yes", "y", false, "do not ask first")
}

func reasonFlag(cmd *cobra.Command, reason *string) {
	cmd.Flags().StringVar(reason, "reason", "", "`why`, for the changes view")
}

func separatorFlag(cmd *cobra.Command, separator *string) {
	*separator = ","
	cmd.Flags().Var(choice(separator, ",", ";"), "separator", "the CSV's separator; Excel set to Turkish expects ;")
	annotate(cmd.Flags().Lookup("separator"), conflictsWith, "json", "follow", "xlsx")
}

// positiveSpan is a flag for a duration that is zero only if it is not given.
type positiveSpan struct{ target *time.Duration }

func (p positiveSpan) Type() string { return "duration" }

func (p positiveSpan) String() string {
	if *p.target == 0 {
		return ""
	}
	return p.target.String()
}

func (p positiveSpan) Set(typed string) (err error) {
	*p.target, err = parseSpan(typed)
	if err == nil && *p.target < time.Second {
		return errors.New("it must be at least 1s")
	}
	return err
}

// parseSpan reads a duration, which may also be in days or weeks.
func parseSpan(typed string) (time.Duration, error) {
	for suffix, unit := range map[string]time.Duration{"d": 24 * time.Hour, "w": 7 * 24 * time.Hour} {
		n, err := strconv.ParseUint(strings.TrimSuffix(typed, suffix), 10, 16)
		if err == nil && time.Duration(n) < math.MaxInt64/unit && strings.HasSuffix(typed, suffix) {
			return time.Duration(n) * unit, nil
		}
	}
	span, err := time.ParseDuration(typed)
	if err != nil || span < 0 {
		return 0, fmt.Errorf("%q is not a duration such as 90m, 12h or 7d", typed)
	}
	return span, nil
}

var slashedDate = regexp.MustCompile(`^\s*\d\d?/`)

// parseMoment reads a time, a date, or a duration before now. A bare date that ends a period is included in it.
func parseMoment(typed string, endsPeriod bool, now time.Time) (time.Time, error) {
	if typed == "" {
		return time.Time{}, nil
	} else if ago, err := parseSpan(typed); err == nil {
		return now.Add(-ago), nil
	}
	moment, ok := feed.ParseDate(typed, now.Location())
	moment = moment.In(now.Location())
	if !ok {
		return moment, fmt.Errorf("%q is not a date (2026-03-15), a date and time (2026-03-15 08:30) or a duration (12h, 7d)", typed)
	} else if slashedDate.MatchString(typed) && moment.Day() <= 12 && moment.Day() != int(moment.Month()) {
		return moment, fmt.Errorf("%q could have the day or the month first: write it like 2026-03-15", typed)
	}
	if endsPeriod && !strings.Contains(typed, ":") {
		moment = moment.AddDate(0, 0, 1)
	}
	return moment, nil
}
