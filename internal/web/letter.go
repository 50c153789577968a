package web

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"medya/internal/model"
	"medya/internal/model/address"
	"medya/internal/source"
	"medya/internal/words"
)

// showLetter has a text for a publisher in both languages, since its reader is not the visitor.
func showLetter(v *visit) error {
	gaps, gapsErr := v.analyst.Sources.Gaps(v.ctx())
	agency, agencyErr := v.service.Settings.Agency(v.ctx())
	if err := cmp.Or(gapsErr, agencyErr); err != nil {
		return err
	}
	i := slices.IndexFunc(gaps.Outlets, func(o source.OutletReception) bool { return o.Domain == v.r.URL.Query().Get("domain") })
	if i < 0 {
		return model.ErrNotFound
	}
	o := gaps.Outlets[i]
	page := screen{
		Under: "feeds", Heading: v.say("A letter to %s", o.Name), Up: action{Text: v.say("What are we missing?"), To: "/gaps"}, IsNarrow: true,
		Lead:    v.say("Copy it into a mail. The address is usually on the site’s imprint page."),
		Actions: []action{{Text: v.say("Open the site"), To: address.WebLink(o.Home)}},
	}
	if !o.Reception.IsGap() {
		page.Cards = []card{{Text: v.say("There is nothing to ask for any more.")}}
		return v.show(page)
	}
	page.Cards = []card{
		{Title: "Türkçe", Copied: v.site.letter(words.Turkish, o, agency.Name)}, {Title: "English", Copied: v.site.letter(words.English, o, agency.Name)},
	}
	return v.show(page)
}

func (s *site) letter(l words.Language, o source.OutletReception, agency string) string {
	parts := []string{
		l.Say("Dear editors of %s,", o.Name),
		l.Say("We follow the news for our clients, and would like to show them your headlines, each with a link to your page. " +
			"Our program reads only RSS feeds and news sitemaps, one request at a time. It never copies an article."),
	}
	switch {
	case o.Reception != source.Refusing:
		parts = append(parts, l.Say("We could find no working feed at %s. If you have one, could you tell us its address? "+
			"If not, most publishing systems can switch one on.", o.Home))
	case o.Fault == model.Forbidden:
		path := "/"
		if u, err := url.Parse(o.URL); err == nil {
			path = u.RequestURI()
		}
		parts = append(parts, l.Say("Your robots.txt does not let it read %s. If you agree, these two lines would:", o.URL),
			"User-agent: "+s.Fetch.AgentName+"\nAllow: "+path)
	default:
		parts = append(parts, l.Say("Its requests for %s are turned away, most likely by a firewall. If you agree, could you ask whoever runs "+
			"your site to let it read your feeds? It can be known by this:", o.URL), s.identity(l))
	}
	if s.Fetch.ContactURL != "" {
		parts = append(parts, l.Say("More about it: %s", s.Fetch.ContactURL))
	}
	return strings.Join(append(parts, strings.TrimSpace(l.Say("With thanks,")+"\n"+agency)), "\n\n")
}

func (s *site) identity(l words.Language) string {
	lines := []string{"User-Agent: " + s.Fetch.UserAgent(0)}
	if len(s.CrawlerAddresses) > 0 {
		lines = append(lines, l.Say("Our addresses")+": "+strings.Join(s.CrawlerAddresses, ", "))
	}
	if s.Fetch.Signer != nil {
		lines = append(lines, "Web Bot Auth: "+s.Fetch.Signer.Directory())
	}
	return strings.Join(lines, "\n")
}
