package web

import (
	"cmp"
	"strings"

	"medya/internal/coverage"
	"medya/internal/coverage/outside"
	"medya/internal/customer"
	"medya/internal/model"
)

// was begins the name of a hidden field that has what another held when the form was opened. Only what differs from that is
// saved, so that a colleague's edits since then stay.
const was = "was_"

func setBy(v *visit, who string) string {
	switch who {
	case "", coverage.ByUnknown:
		return ""
	case coverage.ByRule:
		return v.say("Set by a rule.")
	case coverage.ByUpload:
		return v.say("As the spreadsheet had it.")
	}
	return v.say("Set by %s.", who)
}

// editArticle is the page on which all that is said of one article is edited.
func editArticle(v *visit) error {
	a, err := v.analyst.Coverage.Article(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	hiding, hiddenFrom, err := v.analyst.Coverage.HiddenBy(v.ctx(), a)
	if err := cmp.Or(err, v.analyst.Coverage.AddExcerpts(v.ctx(), &a)); err != nil {
		return err
	}
	fields := []field{tagsField(v, a.Tags...)}
	fields[0].Hint = strings.TrimSpace(fields[0].Hint + " " + setBy(v, a.SetBy.TagsBy))
	for _, voice := range a.Voices {
		tone := menu("tone_"+formatID(voice.WatchID), v.say("Tone for %s", voice.Voice), voice.Tone, append(v.named(toneNames, ""), v.Tones()...))
		if voice.Tone != "" {
			tone.Hint = setBy(v, a.SetBy.ToneBy)
		} else if found := worryOf(v, voice); found != nil {
			tone.Hint = v.say("It may be bad news: %s, “%s”", found.Kind, found.Words)
		}
		fields = append(fields, tone)
	}
	fields = append(fields,
		input("textarea", "note", v.say("Note"), a.Note).hint(strings.TrimSpace(v.say("Clients never see it.")+" "+setBy(v, a.SetBy.NoteBy))),
		checkbox("marked", v.say("For the report"), a.Marked).hint(setBy(v, a.SetBy.MarkedBy)),
		checkbox("hidden", v.say("Hidden"), hiding.Hidden || len(hiddenFrom) == len(a.Labels)).hint(setBy(v, hiding.Who)))
	for _, shown := range fields {
		fields = append(fields, hidden(was+shown.Name, shown.Value()))
	}
	if v.typed != nil { // the refusal has shown what a colleague wrote, so the next save may replace that
		v.typed.Set(was+"note", a.Note)
	}
	editing := v.form("save", v.say("Save"), fields...)
	editing.Cancel = placeOf(v.back())
	shown := card{Headlines: []coverage.Mention{a.Mention}, Form: editing}
	if len(hiddenFrom) > 0 && len(hiddenFrom) < len(a.Labels) {
		shown.Text = v.say("It is hidden from these watches alone: %s", strings.Join(customer.NamesOf(hiddenFrom), ", "))
	}
	cards := []card{shown}
	if revisions, err := v.analyst.Coverage.Revisions(v.ctx(), coverage.Filter{Customer: a.Customer}, a.Number); err != nil {
		return err
	} else if len(revisions) > 0 {
		cards = append(cards, card{Title: v.say("What publishers changed"), Table: revisionsTable(v, revisions)})
	}
	if a.FeedID == 0 {
		cards = append(cards, correctionCard(v, a))
	}
	return v.show(screen{
		Under: "mentions", Heading: a.Customer, Lead: strings.Join(a.Watches, " · "), Up: action{Text: v.say("Back"), To: editing.Cancel}, IsNarrow: true,
		Actions: []action{{Text: v.say("Put into a dossier"), To: link("/dossiers/new", nil, "customer", a.Customer, "seed", a.ID)}}, Cards: cards,
	})
}

func saveArticle(v *visit) error {
	a, err := v.analyst.Coverage.Article(v.ctx(), v.r.PathValue("id"))
	if err != nil {
		return err
	}
	isChanged := func(name string) bool { return v.value(name) != v.value(was+name) }
	ticked := func(name string) *bool {
		if v.isTicked(name) == v.isTicked(was+name) {
			return nil
		}
		return new(v.isTicked(name))
	}
	edit := coverage.TriageEdit{Marked: ticked("marked"), Hidden: ticked("hidden"), Tones: map[uint64]string{}}
	if tags, former := v.list("tags", ",;"), v.list(was+"tags", ",;"); isChanged("tags") {
		edit.AddTags, edit.RemoveTags = model.WithoutTags(tags, former), model.WithoutTags(former, tags)
	}
	if isChanged("note") {
		edit.Note, edit.NoteWas = new(v.value("note")), new(v.value(was+"note"))
	}
	for _, w := range a.Labels {
		if name := "tone_" + formatID(w.ID); isChanged(name) {
			edit.Tones[w.ID] = v.value(name)
		}
	}
	return applyTriage(v, coverage.Filter{}, coverage.Selection{Articles: []string{a.ID}}, edit)
}

func correctionCard(v *visit, a coverage.Article) card {
	date, value := a.Dated.In(v.zone).Format("02.01.2006 15:04"), ""
	if a.Value > 0 {
		value = v.Language.Lira(a.Value)
	}
	fields := []field{
		text("title", v.say("Headline"), a.Title).required(), text("link", v.say("Link"), a.Link),
		text("date", v.say("Date"), strings.TrimSuffix(date, " 00:00")).required().short(), text("outlet", v.say("Outlet"), a.OutletLabel()).required().short(),
		menu("medium", v.say("Medium"), a.Medium, v.Media()), text("place", v.say("Page or duration"), a.Place).short(),
		text("reach", v.say("Reach"), digitsOf(a.Audience)).short(), text("value", v.say("Advertising value"), value).short(),
	}
	for _, shown := range fields {
		fields = append(fields, hidden(was+shown.Name, shown.Value()))
	}
	return card{Title: v.say("Correct the article"), Form: v.form("correct", v.say("Correct"), fields...)}
}

func correctArticle(v *visit) error {
	changed := func(name string) *string {
		if v.value(name) == v.value(was+name) {
			return nil
		}
		return new(v.value(name))
	}
	_, err := v.analyst.Outside.Correct(v.ctx(), v.r.PathValue("id"), outside.Correction{
		Title: changed("title"), Link: changed("link"), Date: changed("date"), Outlet: changed("outlet"),
		Medium: changed("medium"), Place: changed("place"), Reach: changed("reach"), Value: changed("value"),
	})
	return v.done(err, v.here(), "saved")
}
