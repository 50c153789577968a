package coverage

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"medya/internal/caller"
	"medya/internal/db"
	"medya/internal/model"
)

// DossierRef is what a filter needs of a dossier. Package dossier has the rest.
type DossierRef struct {
	ID         model.SenderID `ch:"id"`
	CustomerID string         `ch:"customer"`
	Name       string         `ch:"name"`
}

func (d DossierRef) hasArticle() string {
	return fmt.Sprintf("article IN (SELECT article FROM medya_data.dossier_articles FINAL WHERE dossier = %d AND verdict = 2)", uint64(d.ID))
}

// Dossier finds one by its ID or its name, among a customer's or all. A client finds only those that are shared.
func (s Reader) Dossier(ctx context.Context, customer, name string) (DossierRef, error) {
	owner, ownerErr := s.customers.FindOrAll(ctx, customer)
	all, err := db.All[DossierRef](ctx, s.db,
		"SELECT id, customer, name FROM medya_data.dossiers FINAL WHERE NOT removed AND (shared OR ?) AND ? IN ('', customer)",
		s.caller.Actor.Role != caller.Client, owner.ID)
	if err := cmp.Or(ownerErr, err); err != nil {
		return DossierRef{}, err
	}
	all = caller.Visible(s.caller, all, func(d DossierRef) string { return d.CustomerID })
	idOf := func(d DossierRef) string { return d.ID.String() }
	if at := slices.IndexFunc(all, func(d DossierRef) bool { return idOf(d) == name }); at >= 0 {
		return all[at], nil
	}
	return caller.Pick(caller.ADossier, name, all, func(d DossierRef) string { return d.Name }, idOf)
}
