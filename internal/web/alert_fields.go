package web

import (
	"strconv"

	"medya/internal/deliver/alert"
	"medya/internal/deliver/channel"
	"medya/internal/match/spike"
)

func receiverFields(v *visit, a alert.Alert) []field {
	target := text("target", v.say("Address"), "").required().short()
	if a.Traits().IsMail {
		target.Values = []string{a.Target}
	} else if a.Target != "" {
		target.IsRequired, target.Hint = false, v.say("It is secret. Leave this empty to keep %s", a.Target)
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
