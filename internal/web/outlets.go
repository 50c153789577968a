package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/source"
	"medya/internal/words"
)

// Kinds are the kinds of outlet, as the choices of a menu.
func (v *visit) Kinds() []option { return v.named(model.KindNames, model.Kinds...) }

func kindOf(v *visit, kind string) string {
	if kind == "" {
		return ""
	}
	return v.say(model.KindNames[kind])
}

// Provinces are suggested as one is typed.
func (v *visit) Provinces() []string { return model.Provinces() }

func outletPage(domain string) string { return link("/outlet", nil, "domain", domain) }

func outlets(v *visit) error {
	all, err := v.analyst.Sources.Outlets(v.ctx())
	if err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Outlet"), v.say("Kind"), v.say("Province"), v.say("Reach"), v.say("Feeds")}, Empty: v.say("No outlet is here.")}
	page := screen{Under: "feeds", Heading: v.say("Outlets"), Tabs: v.FeedsTabs(), Searches: len(all) > 0, Cards: []card{{Table: list}}}
	all, list.Pager = onePage(v, all, func(o source.OutletView) string {
		return strings.Join(append([]string{o.Name, o.Domain, o.Province, kindOf(v, o.Kind)}, o.Merged...), " ")
	})
	for _, o := range all {
		name, reach := cell{Text: o.Name, To: link("/", nil, "outlet", o.Domain), Detail: strings.Join(append([]string{o.Domain}, o.Merged...), ", ")}, cell{}
		if v.IsAdmin {
			name.To = outletPage(o.Domain)
		}
		if o.Reach > 0 {
			reach.Text = v.Language.Number(o.Reach)
		}
		list.add(name, cell{Text: kindOf(v, o.Kind)}, cell{Text: o.Province}, reach, cell{Text: v.Language.Number(o.Feeds)})
	}
	if v.IsAdmin {
		fields := append([]field{text("domain", v.say("Domain"), "").required().short()}, outletFields(v, source.OutletView{})...)
		page.Cards = append(page.Cards, card{Title: v.say("Add an outlet"), Form: v.form("add", v.say("Add"), fields...)},
			card{Title: v.say("A list"), Form: v.form("import", v.say("Upload"), input("file", "file", v.say("File"), "").required().
				hint(v.say("Excel or CSV with the column domain, and any of name, kind, province, reach, tier and rate. An empty cell changes nothing.")))})
	}
	return v.show(page)
}

// digitsOf leaves a field empty for 0.
func digitsOf(n uint64) string { return strings.TrimPrefix(strconv.FormatUint(n, 10), "0") }

func outletFields(v *visit, o source.OutletView) []field {
	tiers := []option{{"", v.say("No tier")}}
	for tier := range uint64(source.LastTier) {
		tiers = append(tiers, option{digitsOf(tier + 1), v.say("Tier %d", tier+1)})
	}
	return []field{
		text("outlet_name", v.say("Name"), o.Name).short(), menu("kind", v.say("Kind"), o.Kind, append([]option{{"", v.say("No kind given")}}, v.Kinds()...)),
		text("province", v.say("Province"), o.Province).short().among(optionsOf(v.Provinces())), text("reach", v.say("Reach"), digitsOf(o.Reach)).short(),
		menu("tier", v.say("Tier"), digitsOf(uint64(o.Tier)), tiers),
		text("rate", v.say("Rate"), digitsOf(o.Rate)).short().hint(v.say("The advertising value of one article, in lira.")),
	}
}

func outlet(v *visit) error {
	o, err := v.service.Sources.Outlet(v.ctx(), v.r.URL.Query().Get("domain"))
	if err != nil {
		return err
	}
	merged := &table{Columns: []string{v.say("Domain"), ""}, Empty: v.say("No other domain counts as this outlet.")}
	for _, domain := range o.Merged {
		merged.add(cell{Text: domain}, cell{Actions: []action{v.button(v.say("Make it an outlet of its own"), "unmerge", "id", domain)}})
	}
	return v.show(screen{
		Under: "feeds", Heading: o.Name, Lead: o.Domain, Up: action{Text: v.say("Outlets"), To: "/outlets"}, IsNarrow: true,
		Actions: []action{{Text: v.say("Mentions"), To: link("/", nil, "outlet", o.Domain)}},
		Cards: []card{
			{Title: v.say("Settings"), Form: v.form("save", v.say("Save"), outletFields(v, o)...)},
			{Title: v.say("Its other domains"), Table: merged, Form: v.form("merge", v.say("Add"),
				text("other", v.say("Domain"), "").required().short().hint(v.say("It then counts as this outlet, in past mentions too.")))},
		},
	})
}

// saveOutlet names only what was changed, so that a name which comes from the feeds goes on following them.
func saveOutlet(v *visit) error {
	o, err := v.service.Sources.Outlet(v.ctx(), cmp.Or(v.value("domain"), v.r.URL.Query().Get("domain")))
	if err != nil {
		return err
	}
	if name := v.value("outlet_name"); v.value("domain") != "" && name != "" && name != o.Name && o.Name != o.Domain && !v.isTicked("sure") {
		kept := []field{hidden("sure", "true")}
		for _, typed := range []string{"domain", "outlet_name", "kind", "province", "reach", "tier", "rate"} {
			kept = append(kept, hidden(typed, v.value(typed)))
		}
		return v.confirm("feeds", v.say("This outlet is known already. Give it the name %s?", name), v.say("Save"),
			card{Facts: []fact{{Name: v.say("Domain"), Value: o.Domain}, {Name: v.say("Name"), Value: o.Name}}}, kept...)
	}
	changed := func(name, present string) *string {
		if typed := v.value(name); typed != present && (typed != "" || v.value("domain") == "") {
			return &typed
		}
		return nil
	}
	_, err = v.admin.Sources.SetOutlet(v.ctx(), o.Domain, source.OutletEdit{
		Name: changed("outlet_name", o.Name), Kind: changed("kind", o.Kind), Province: changed("province", o.Province),
		Reach: changed("reach", digitsOf(o.Reach)), Tier: changed("tier", digitsOf(uint64(o.Tier))), Rate: changed("rate", digitsOf(o.Rate)),
	})
	return v.done(err, outletPage(o.Domain), "saved")
}

func mergeOutlet(v *visit) error {
	_, err := v.admin.Sources.MergeOutlet(v.ctx(), v.value("other"), v.r.URL.Query().Get("domain"))
	return v.done(err, v.here(), "saved")
}

func unmergeOutlet(v *visit) error {
	_, err := v.admin.Sources.UnmergeOutlet(v.ctx(), v.r.URL.Query().Get("id"))
	return v.done(err, v.here(), "saved")
}

func importOutlets(v *visit) error {
	content, err := v.file()
	if err != nil {
		return err
	}
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		imported, err := admin.Sources.ImportOutlets(ctx, content)
		return func(v *visit) error { return showImportedOutlets(v, imported) }, err
	})
}

func showImportedOutlets(v *visit, imported source.OutletImport) error {
	counts := card{ID: "imported", Facts: []fact{
		countFact(v, v.say("Updated"), imported.Changed), countFact(v, v.say("Unchanged"), imported.Unchanged),
		countFact(v, v.say("Could not be read"), imported.Bad),
	}}
	page := feedsScreen(v, v.say("The list is read"),
		slices.Concat([]card{counts}, remarksCard(v, v.say("Could not be read"), messagesOf(imported.Problems, words.Of)),
			remarksCard(v, v.say("Stored as typed, but no province of Turkey"), messagesOf(imported.UnknownProvinces, words.Verbatim)),
			remarksCard(v, v.say("Columns that were not used"), messagesOf(imported.IgnoredColumns, words.Verbatim)))...)
	page.Up = action{Text: v.say("Outlets"), To: "/outlets"}
	return v.show(page)
}
