package web

import (
	"cmp"

	"medya/internal/account"
	"medya/internal/caller"
)

func tokens(v *visit) error {
	all, err := v.admin.Accounts.Tokens(v.ctx())
	access, accessErr := accessFields(v, caller.Access{Role: caller.Client}, caller.Metrics)
	if err := cmp.Or(err, accessErr); err != nil {
		return err
	}
	list := &table{Columns: []string{v.say("Name"), v.say("Role"), v.say("Last used"), ""}, Empty: v.say("No token is here.")}
	page := screen{
		Under: "admin", Heading: v.say("Tokens"), Lead: v.say("A token lets a program use the API."), Tabs: adminTabs(v), Searches: len(all) > rowsPerPage,
		Actions: []action{{Text: v.say("The API’s reference"), To: "/api/v1/docs"}},
	}
	all, list.Pager = onePage(v, all, func(t account.Token) string { return t.Name })
	for _, t := range all {
		used := v.say("Never")
		if !t.LastUsed.IsZero() {
			used = v.Moment(t.LastUsed)
		}
		list.add(cell{Text: t.Name}, accessCell(v, t.Access), cell{Text: used}, cell{Actions: []action{v.asking(v.say("Revoke"), "remove", "id", t.Name)}})
	}
	fields := append([]field{text("new_name", v.say("Name"), "").required().short()}, access...)
	page.Cards = []card{{Table: list}, {Title: v.say("Make a token"), Form: v.form("add", v.say("Make a token"), fields...)}}
	return v.show(page)
}

func addToken(v *visit) error {
	made, err := v.admin.Accounts.AddToken(v.ctx(), v.value("new_name"), typedAccess(v))
	if err != nil {
		return err
	}
	return v.show(screen{Under: "admin", Heading: made.Name, Up: action{Text: v.say("Tokens"), To: v.here()}, IsNarrow: true, Cards: []card{{
		Text: v.say("Copy it now, because it is not shown again."), Facts: []fact{{Name: v.say("Token"), Value: made.Secret, IsCopied: true}},
	}}})
}

func askToRemoveToken(v *visit) error {
	return v.confirm("admin", v.say("Revoke %s?", v.r.URL.Query().Get("id")), v.say("Revoke"),
		card{Text: v.say("The program that uses this token is shut out at once.")})
}

func removeToken(v *visit) error {
	_, err := v.admin.Accounts.RemoveToken(v.ctx(), v.r.URL.Query().Get("id"))
	return v.done(err, v.here(), "removed")
}
