package web

import (
	"cmp"
	"slices"
	"strings"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/model"
	"medya/internal/words"
)

var roleNames = map[string]words.Text{caller.Admin: "Admin", caller.Analyst: "Analyst", caller.Client: "Client", caller.Metrics: "Metrics"}

func adminTabs(v *visit) []action {
	return v.tabs(action{Text: v.say("Users"), To: "/users"}, action{Text: v.say("Tokens"), To: "/tokens"}, action{Text: v.say("Erasures"), To: "/erasures"},
		action{Text: v.say("Changes"), To: "/changes"}, action{Text: v.say("Mail and Telegram"), To: "/outgoing"}, action{Text: v.say("System"), To: "/system"})
}

func accessCell(v *visit, access caller.Access) cell {
	described := cell{Text: v.say(roleNames[access.Role]), Detail: strings.Join(access.Customers, ", ")}
	if access.AllCustomers {
		described.Detail = v.say("All customers")
	}
	return described
}

func accessFields(v *visit, access caller.Access, roles ...string) ([]field, error) {
	all, err := v.analyst.Customers.List(v.ctx())
	customers := field{Type: "checkboxes", Name: "customers", Label: v.say("Customers"), Values: access.Customers}
	for _, c := range all {
		customers.Options = append(customers.Options, option{c.Name, c.Name})
	}
	role := menu("role", v.say("Role"), access.Role, v.named(roleNames, append([]string{caller.Admin, caller.Analyst, caller.Client}, roles...)...))
	every := checkbox("all_customers", v.say("All customers"), access.Role == caller.Analyst && access.AllCustomers).
		hint(v.say("For an analyst. It covers later customers too."))
	return []field{role, customers.hint(v.say("A client or an analyst sees only these. An admin needs none.")), every}, err
}

func typedAccess(v *visit) account.AccessEdit {
	return account.AccessEdit{Role: new(v.value("role")), Customers: new(v.r.PostForm["customers"]), AllCustomers: new(v.isTicked("all_customers"))}
}

func users(v *visit) error {
	all, err := v.admin.Accounts.Users(v.ctx())
	list, usual := &table{Columns: []string{v.say("E-mail address"), v.say("Role"), v.say("State")}}, caller.Access{Role: caller.Analyst}
	if len(all) == 0 {
		list.Empty, usual.Role = v.say("There is no user. Begin with an admin for yourself."), caller.Admin
	}
	access, accessErr := accessFields(v, usual)
	if err := cmp.Or(err, accessErr); err != nil {
		return err
	}
	page := screen{Under: "admin", Heading: v.say("Users"), Tabs: adminTabs(v), Searches: len(all) > 0}
	all, list.Pager = onePage(v, all, func(u account.User) string { return u.Email + " " + strings.Join(u.Customers, " ") })
	for _, u := range all {
		state := cell{Text: v.say("Invited"), Badge: "idle"}
		if u.HasPassword {
			state = cell{Text: v.say("Active"), Badge: "active"}
		}
		list.add(cell{Text: u.Email, To: link("/user", nil, "email", u.Email)}, accessCell(v, u.Access), state)
	}
	list.Empty = cmp.Or(list.Empty, v.say("Nothing matched"))
	fields := append([]field{input("email", "new_email", v.say("E-mail address"), "").required().short(), mailLanguageField(v)}, access...)
	page.Cards = []card{{Table: list}, {Title: v.say("Invite someone"), Form: v.form("add", v.say("Invite"), fields...)}}
	return v.show(page)
}

func invitationCard(v *visit, invited account.InvitedUser) card {
	c := card{Title: invited.Email, Text: v.say("Give them this link, at which to choose a password. It is shown only now."), Facts: []fact{
		{Name: v.say("Link"), Value: invited.Link, IsCopied: true}, {Name: v.say("Works once, until"), Value: v.Moment(invited.Expires)},
	}}
	if invited.Mailed {
		c.Text = v.say("They have been mailed a link at which to choose a password. This one works too.")
	} else if !invited.MailError.IsZero() {
		c.Lines = []string{v.say("It was not delivered: %s", v.word(invited.MailError))}
	}
	if invited.Email == v.Actor.Name {
		_, secret, _ := strings.Cut(invited.Link, account.PasswordPath(""))
		c.Text = v.say("These pages now need you to sign in. Choose your password before you leave.")
		c.Actions = []action{{Text: v.say("Choose a password"), To: account.PasswordPath(secret), Class: "primary"}}
	}
	return c
}

func (v *visit) showInvited(invited account.InvitedUser, err error) error {
	if err != nil {
		return err
	}
	v.shown = "/users"
	return v.show(screen{
		Under: "admin", Heading: v.say("Invited"), Up: action{Text: v.say("Users"), To: "/users"}, IsNarrow: true, Cards: []card{invitationCard(v, invited)},
	})
}

func addUser(v *visit) error {
	return v.showInvited(v.admin.Accounts.AddUser(v.ctx(), v.value("new_email"), typedAccess(v), mailLanguage(v)))
}

func onUser(page func(*visit, account.User) error) handler {
	return func(v *visit) error {
		all, err := v.admin.Accounts.Users(v.ctx())
		at := slices.IndexFunc(all, func(u account.User) bool { return u.Email == v.r.URL.Query().Get("email") })
		if at < 0 {
			return cmp.Or(err, model.ErrNotFound)
		}
		return page(v, all[at])
	}
}

func user(v *visit, u account.User) error {
	access, err := accessFields(v, u.Access)
	if err != nil {
		return err
	}
	return v.show(screen{
		Under: "admin", Heading: u.Email, Up: action{Text: v.say("Users"), To: "/users"}, IsNarrow: true,
		Actions: []action{v.asking(v.say("Reset the password"), "reset"), v.asking(v.say("Remove"), "remove")},
		Cards:   []card{{Form: v.form("save", v.say("Save"), access...)}},
	})
}

func saveUser(v *visit, u account.User) error {
	_, err := v.admin.Accounts.SetUser(v.ctx(), u.Email, typedAccess(v))
	return v.done(err, "/users", "saved")
}

func askToResetUser(v *visit, u account.User) error {
	return v.confirm("admin", v.say("Reset the password of %s?", u.Email), v.say("Reset the password"), card{
		Text: v.say("They are signed out, the present password stops working, and you get a link at which they choose a new one."),
	}, mailLanguageField(v))
}

func resetUser(v *visit, u account.User) error {
	return v.showInvited(v.admin.Accounts.ResetUser(v.ctx(), u.Email, mailLanguage(v)))
}

func askToRemoveUser(v *visit, u account.User) error {
	return v.confirm("admin", v.say("Remove %s?", u.Email), v.say("Remove"),
		card{Text: v.say("They are signed out at once. What they did stays in the log of changes.")})
}

func removeUser(v *visit, u account.User) error {
	_, err := v.admin.Accounts.RemoveUser(v.ctx(), u.Email)
	return v.done(err, "/users", "removed")
}

var languageChoices = []option{{words.Turkish, "Türkçe"}, {words.English, "English"}}

func mailLanguageField(v *visit) field {
	return menu("language", v.say("Language of the mail"), string(v.Language), languageChoices)
}

func mailLanguage(v *visit) string {
	if v.value("language") == words.English {
		return words.English
	}
	return words.Turkish
}
