package web

// askToRevoke names the address in its form, so that an old tab cannot revoke a newer one.
func askToRevoke(v *visit) error {
	w, err := v.watch(v.r.FormValue("watch"))
	if err != nil {
		return err
	}
	token, err := v.analyst.Customers.WatchToken(v.ctx(), w)
	if err != nil {
		return err
	} else if token == "" {
		return v.redirect(mentionsOf(w))
	}
	address, _, err := atomAddress(v, token)
	if err != nil {
		return err
	}
	return v.show(screen{Under: "mentions", Heading: v.say("Revoke the Atom address of %s?", w.Name), IsNarrow: true, Cards: []card{{
		Text: v.say("Every feed reader that has it stops getting mentions, and it never works again."), Facts: []fact{{Name: v.say("Address"), Value: address}},
		Form: &form{
			Do: "revoke", To: "/share", Buttons: []action{{Text: v.say("Revoke the address"), Class: "danger"}}, Cancel: link("/", v.back()),
			Fields: []field{hidden("watch", formatID(w.ID)), hidden("revoke", "1"), hidden("token", token), hidden("back", v.r.FormValue("back"))},
		},
	}}})
}

// shareWatch creates or revokes a watch's Atom feed.
func shareWatch(v *visit) error {
	w, err := v.watch(v.value("watch"))
	if err != nil {
		return err
	} else if v.value("revoke") != "" {
		return toList(v, v.analyst.Customers.RevokeAddress(v.ctx(), w, v.value("token")), nil, "revoked")
	}
	_, err = v.analyst.Customers.ShareWatch(v.ctx(), w)
	return toList(v, err, nil, "")
}
