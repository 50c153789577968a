package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/deliver/alert"
	"medya/internal/settings"
	"medya/internal/system"
	"medya/internal/words"
)

func changes(v *visit) error {
	number, search := pageNumber(v.r.URL.Query()), strings.ToValidUTF8(v.r.URL.Query().Get("q"), "")
	latest, err := v.admin.System.Actions(v.ctx(), search, (number-1)*rowsPerPage, rowsPerPage+1)
	if err != nil {
		return err
	}
	list := &table{
		Columns: []string{v.say("Time"), v.say("Who"), v.say("Action"), v.say("Subject"), v.say("Reason")}, Empty: v.say("Nothing has been changed yet."),
		Pager: newPager("/changes", url.Values{"q": {search}}, number, len(latest) > rowsPerPage),
	}
	if search != "" {
		list.Empty = v.say("Nothing found")
	}
	for _, c := range latest[:min(len(latest), rowsPerPage)] {
		subject := cell{Text: v.word(c.Subject), Detail: v.word(c.Detail)}
		if c.Others > 0 {
			subject.Text = v.say("%s and %d more", subject.Text, c.Others)
		}
		list.add(cell{Text: v.Moment(c.At)}, cell{Text: who(v, c.Who)}, cell{Text: v.say(c.Action)}, subject, cell{Text: v.word(c.Reason)})
	}
	return v.show(screen{
		Under: "admin", Heading: v.say("Changes"), Lead: v.say("Every edit, under the name of the command that does the same."),
		Tabs: adminTabs(v), Searches: true, Cards: []card{{Table: list}},
	})
}

// who names whoever made a change, which is not always a person.
func who(v *visit, name string) string {
	switch token, isToken := strings.CutPrefix(name, account.TokenActor); {
	case isToken:
		return v.say("the token %s", token)
	case name == caller.ByWorker:
		return v.say("Medya itself")
	case name == caller.WebActor.Name:
		return v.say("someone without an account")
	}
	return name
}

func showSystem(v *visit) error {
	status, trouble := v.admin.System.Status(v.ctx())
	alerts, alertsErr := v.analyst.Alerts.List(v.ctx())
	settings, settingsErr := v.service.Settings.Read(v.ctx())
	agency, agencyErr := v.service.Settings.Agency(v.ctx())
	signing, signingErr := signingCard(v)
	if err := cmp.Or(alertsErr, settingsErr, agencyErr, signingErr); err != nil {
		return err
	}
	l := v.Language
	standing := card{Title: v.say("State"), Facts: []fact{
		countFact(v, v.say("Workers"), status.Workers), {Name: v.say("Feeds"), Value: l.Number(status.FeedCount)},
		{Name: v.say("Polls in the last day"), Value: l.Number(status.PollsLastDay)}, {Name: v.say("Mentions"), Value: l.Number(status.Mentions)},
	}}
	standing.Facts = append(standing.Facts, backupFacts(v, status)...)
	for _, t := range status.Troubles {
		standing.Lines = append(standing.Lines, v.word(t.Message))
	}
	if trouble != nil && standing.Lines == nil {
		standing.Lines = []string{v.word(words.Of(trouble))}
	}
	operators := alertsCard(v, slices.DeleteFunc(alerts, func(a alert.Alert) bool { return !a.IsOfSystem() }))
	operators.Actions = []action{{Text: v.say("Add an alert"), To: "/alerts/new"}}
	operators.Table.Empty = v.say("Nobody is told of stopped feeds, failing receivers or troubles of our own.")
	return v.show(screen{Under: "admin", Heading: v.say("System"), Tabs: adminTabs(v), Cards: []card{standing, operators, agencyCard(v, agency), signing, {
		Title: v.say("Settings"), Form: v.form("settings", v.say("Save"),
			input("number", "days", v.say("Days for which mentions are kept"), inWholeDays(settings.Matched)).short(),
			text("timezone", v.say("Time zone"), settings.Zone.String()).required().short()),
	}}})
}

func backupFacts(v *visit, status system.Status) []fact {
	backup := status.LastBackup
	if backup.File == "" {
		return []fact{{Name: v.say("Last backup"), Value: v.say("None has been made here.")}}
	}
	return []fact{
		{Name: v.say("Last backup"), Value: v.say("%s, read back without fault at %s", v.Moment(backup.Made), v.Moment(backup.Checked))},
		{Name: v.say("File"), Value: backup.File},
	}
}

// inWholeDays is empty, which changes nothing, for a time that is no number of days.
func inWholeDays(d time.Duration) string {
	if d%day != 0 {
		return ""
	}
	return strconv.Itoa(int(d / day))
}

func saveSettings(v *visit) error {
	const tooMany = 100_000 // the service refuses it, and more would overflow
	days, err := v.number("days")
	if err != nil {
		return err
	} else if days == 0 && v.value("days") != "" {
		return v.refuse("Mentions must be kept for some days.")
	}
	change := settings.Change{Retention: settings.Retention{Matched: time.Duration(min(days, tooMany)) * day}, Timezone: v.value("timezone")}
	outcome, err := v.admin.Settings.Preview(v.ctx(), change)
	if err != nil {
		return err
	} else if outcome.Shortens && !v.isTicked("sure") {
		return v.confirm("admin", v.say("Keep mentions for only %s?", v.Language.Duration(outcome.After.Matched)), v.say("Delete for good"), whatGoes(v, card{
			Facts: []fact{{Name: v.say("Mentions that are deleted now"), Value: v.Language.Number(outcome.Loss.Mentions)}},
		}, "to", time.Now().In(v.zone).Add(-outcome.After.Matched).Format(time.DateOnly)), hidden("days", v.value("days")),
			hidden("timezone", v.value("timezone")), hidden("sure", "true"))
	}
	_, err = v.admin.Settings.Set(v.ctx(), change, words.Message{})
	return v.done(err, v.here(), "saved")
}

func agencyCard(v *visit, agency settings.Letterhead) card {
	fields := append([]field{text("agency_name", v.say("Name"), agency.Name).short(), input("color", "agency_colour", v.say("Colour"), agency.Fill()).short()},
		logoFields(v, v.say("Logo"), agency.Logo)...)
	return card{
		ID: "letterhead", Title: v.say("The agency"), Text: v.say("All that clients see carries its name and its logo: reports, mail and these pages."),
		Form: v.form("agency", v.say("Save"), fields...),
	}
}

func saveAgency(v *visit) error {
	logo, err := givenLogo(v)
	if err == nil {
		_, err = v.admin.Settings.SetAgency(v.ctx(), settings.AgencyEdit{Name: givenValue(v, "agency_name"), Colour: givenValue(v, "agency_colour"), Logo: logo}, "")
	}
	return v.done(err, v.here(), "saved")
}

// givenLogo is nil if a form leaves the logo as it is, and empty if it removes that.
func givenLogo(v *visit) (*[]byte, error) {
	if upload := v.r.MultipartForm; upload != nil && len(upload.File["file"]) > 0 {
		logo, err := v.file()
		return &logo, err
	} else if v.isTicked("no_logo") {
		return new([]byte), nil
	}
	return nil, nil
}
