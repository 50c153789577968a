package web

func signingCard(v *visit) (card, error) {
	c := card{ID: "signing", Title: v.say("Signed requests")}
	if v.site.Fetch.Signer == nil {
		c.Text = v.say("Requests to publishers are not signed. With a public https address they would be, and Cloudflare could let Medya in.")
		return c, nil
	}
	keys, err := v.admin.Settings.SigningKeys(v.ctx())
	c.Text = v.say("Requests to publishers are signed. Register the address below once, in Cloudflare’s Bot Submission Form.")
	c.Facts = []fact{{Name: v.say("Address"), Value: v.site.Fetch.Signer.Directory(), IsCopied: true}}
	for i, key := range keys {
		name := v.say("Signing key")
		if i > 0 {
			name = v.say("Takes over at %s", v.Moment(key.From))
		}
		c.Facts = append(c.Facts, fact{Name: name, Value: key.ID})
	}
	c.Actions = []action{v.asking(v.say("Replace the key"), "rotate")}
	return c, err
}

func askToRotateKey(v *visit) error {
	return v.confirm("admin", v.say("Replace the signing key?"), v.say("Replace the key"),
		card{Text: v.say("The new key is published now and signs from tomorrow, so that no site refuses us meanwhile.")},
		checkbox("now", v.say("The key has leaked: withdraw it at once"), false), reasonField(v))
}

func rotateKey(v *visit) error {
	_, err := v.admin.Settings.RotateSigningKey(v.ctx(), v.isTicked("now"), v.value("reason"))
	return v.done(err, v.here(), "saved")
}
