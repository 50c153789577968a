package web

import (
	"strconv"

	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
	"medya/internal/words"
)

func receiverFields(v *visit, a alert.Alert) []field {
	target := text("target", v.say("Address"), "").short()
	if a.Traits().IsMail {
		target.Values = []string{a.Target}
	} else if a.Target != "" {
		target.Hint = v.say("It is secret. Leave this empty to keep %s", a.Target)
	}
	var channels []option
	for _, via := range channel.All() {
		channels = append(channels, option{via.Name, v.say(via.Label)})
	}
	return []field{menu("channel", v.say("Goes to"), a.Channel, channels), target}
}

func alertLanguage(v *visit, language string) field {
	return menu("language", v.say("Language of its messages"), language, languageOptions)
}

// typedReceiver leaves out the form's language for a webhook, which has none.
func typedReceiver(v *visit, target string) alert.Receiver {
	receiver := alert.Receiver{Channel: v.value("channel"), Target: target}
	if !channel.Named(receiver.Channel).Traits().ForPrograms {
		receiver.Language = v.value("language")
	}
	return receiver
}

func triggerFields(v *visit, t alert.Trigger) []field {
	outlets := ""
	if t.Outlets > 0 {
		outlets = strconv.Itoa(t.Outlets)
	}
	return []field{
		menu("per", v.say("Tells of"), string(t.Per),
			v.named(perNames, string(alert.PerMention), string(alert.PerStory), string(alert.PerEvent), string(alert.PerNothing))),
		menu("kind", v.say("From outlets of this kind"), t.Kind, append([]option{{"", v.say("All kinds")}}, v.Kinds()...)),
		input("number", "outlets", v.say("Urgent when an event reaches this many outlets"), outlets).short().hint(v.say("And again each time that doubles.")),
		menu("spike", v.say("Urgent at spikes"), string(t.Spike),
			v.named(spikeNames, "", string(spike.LowSensitivity), string(spike.NormalSensitivity), string(spike.HighSensitivity))).
			hint(v.say("When the watch runs far above its normal for that hour.")),
		checkbox("concerns", v.say("Only concerns"), t.Concerns).
			hint(v.say("Only what may be bad news, with early warnings from the provinces. That is a guess, so send it to the agency alone.")),
	}
}

// typedTrigger is empty where the alert is the system's or a dossier's, and so has no choice.
func typedTrigger(v *visit, isFixed bool) (alert.TriggerEdit, error) {
	if isFixed {
		return alert.TriggerEdit{}, nil
	}
	outlets, err := v.number("outlets")
	sensitivity := spike.Sensitivity(v.value("spike"))
	return alert.TriggerEdit{
		Per: new(alert.Per(v.value("per"))), Outlets: &outlets, Spike: new(sensitivity != ""), Sensitivity: &sensitivity, Kind: new(v.value("kind")),
		Concerns: new(v.isTicked("concerns")),
	}, err
}

var passableNames = map[string]words.Text{alert.Concerns: "Concerns", alert.Spreading: "Spreading", alert.Spikes: "Spikes"}

func quietFields(v *visit, a alert.Alert) []field {
	return []field{
		text("quiet", v.say("Quiet hours"), a.Quiet).short().hint(v.say("Like 22:00-08:00. What comes meanwhile is sent as one message afterwards.")),
		{Type: "checkboxes", Name: "let_through", Label: v.say("Sent even in quiet hours"), Values: a.LetThrough, Options: v.named(passableNames, alert.Passable...)},
	}
}

func typedQuiet(v *visit) alert.QuietEdit {
	if !v.r.PostForm.Has("quiet") {
		return alert.QuietEdit{}
	}
	return alert.QuietEdit{Hours: new(v.value("quiet")), LetThrough: new(v.r.PostForm["let_through"])}
}

func connectCard(v *visit, c alert.Connecting) card {
	if c.Person == "" {
		return card{Title: v.say("Connect a chat"), Text: v.say("There is no Telegram bot yet. An admin sets one on the page Mail and Telegram.")}
	}
	return card{
		Title: v.say("Connect a chat"), Actions: []action{{Text: v.say("Connect me"), To: c.Person}, {Text: v.say("Connect a group"), To: c.Group}},
		Text: v.say("Open a link and press Start, or send it to whoever should get the news. A test message follows in a few seconds."),
		Facts: []fact{
			{Name: v.say("For a person"), Value: c.Person, IsCopied: true}, {Name: v.say("For a group"), Value: c.Group, IsCopied: true},
			{Name: v.say("To post in a channel that has the bot"), Value: c.Command, IsCopied: true},
		},
	}
}
