package web

import "medya/internal/deliver/outgoing"

func showOutgoing(v *visit) error {
	state, err := v.admin.Outgoing.State(v.ctx())
	if err != nil {
		return err
	}
	server, password := state.MailServer, input("password", "password", v.say("Password"), "").short()
	if server.User != "" {
		password.Hint = v.say("It is saved, and never shown. Leave this empty to keep it.")
	}
	mail := card{ID: "mail", Title: v.say("Mail server"),
		Text: v.say("Invitations, alerts and digests are sent through it. Your mail provider gives these details.")}
	mail.Form = v.form("mail", v.say("Save"),
		text("host", v.say("Server"), server.Host).short().hint("smtp.office365.com, smtp.gmail.com, smtp.yandex.com…"),
		input("number", "port", v.say("Port"), digitsOf(uint64(server.Port))).short().hint(v.say("Usually 587, or 465.")),
		text("user", v.say("User name"), server.User).short(), password,
		input("email", "from", v.say("Sender’s address"), server.From).short().hint(v.say("Leave it empty if that is the user name.")),
		input("email", "to", v.say("Send a test to"), "").short())
	if state.MailIsOverridden {
		mail.Lines = []string{v.say("Whoever runs Medya has given it a mail server, which is used in place of this one.")}
	}
	bot := card{ID: "telegram", Title: "Telegram", Text: v.say("In Telegram, write /newbot to @BotFather, and paste the token that it gives you.")}
	bot.Form = v.form("bot", v.say("Save"),
		input("password", "token", v.say("The bot’s token"), "").hint(v.say("It is never shown again. An empty one removes it.")))
	if state.Bot != "" {
		bot.Facts = []fact{{Name: v.say("Bot"), Value: "@" + state.Bot}}
	} else if state.HasBotToken {
		bot.Lines = []string{v.say("Telegram has not accepted the token yet. Reload this page in a moment, and check the token if this stays.")}
	}
	v.typed.Del("password")
	v.typed.Del("token")
	return v.show(screen{Under: "admin", Heading: v.say("Mail and Telegram"), Tabs: adminTabs(v), Cards: []card{mail, bot}})
}

// saveMailServer saves before it tests, so that the test is of what is on the screen.
func saveMailServer(v *visit) error {
	port, err := v.number("port")
	if err != nil {
		return err
	}
	server := outgoing.MailServer{Host: v.value("host"), Port: port, User: v.value("user"), From: v.value("from")}
	if _, err = v.admin.Outgoing.SetMailServer(v.ctx(), server, v.r.PostFormValue("password")); err != nil || v.value("to") == "" {
		return v.done(err, v.here(), "saved")
	}
	return v.done(v.admin.Outgoing.TestMail(v.ctx(), v.value("to")), v.here(), "tested")
}

func saveBot(v *visit) error {
	_, err := v.admin.Outgoing.SetBotToken(v.ctx(), v.value("token"))
	return v.done(err, v.here(), "saved")
}
