package web

import (
	"context"
	"strconv"

	"medya/internal/model"
	"medya/internal/service"
	"medya/internal/source/press"
)

func pressCard(v *visit) (card, error) {
	left, total, err := v.analyst.Sources.PressLeft(v.ctx())
	about := v.say("Medya comes with %d outlets in all 81 provinces.", total)
	if left < total {
		about += " " + v.say("Not added yet: %d. What you have paused, removed or edited stays so.", left)
	}
	kinds := field{Type: "checkboxes", Name: "kind", Label: v.say("Kind"), Values: model.Kinds, Options: v.Kinds()}
	provinces := text("provinces", v.say("Provinces, with commas between them"), "").hint(v.say("Leave it empty for the local papers of all provinces."))
	start := v.form("press", v.say("Start reading"), kinds, provinces)
	start.Note = v.say("The list draws on that of Basın İlan Kurumu, and on these public lists: %s.", press.Sources)
	return card{ID: "turkiye", Title: v.say("Turkey’s press"), Text: about, Form: start}, err
}

func addPress(v *visit) error {
	choice := press.Choice{Kinds: v.r.PostForm["kind"], Provinces: v.list("provinces", ",;")}
	if len(choice.Kinds) == 0 {
		return v.refuse("Tick at least one kind.")
	}
	return startJob(v, func(ctx context.Context, admin service.Admin) (result, error) {
		added, err := admin.Sources.AddPress(ctx, press.BuiltIn, choice)
		return func(v *visit) error { return v.done(nil, "/gaps", "pressed", "n", strconv.Itoa(added.Added)) }, err
	})
}
