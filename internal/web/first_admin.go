package web

import (
	"cmp"
	"errors"
	"net/http"

	"medya/internal/account"
	"medya/internal/model"
)

func firstAdminForm(v *visit) error { return showFirstAdminForm(v, nil) }

func showFirstAdminForm(v *visit, problem error) error {
	err := checkSetupLink(v)
	if errors.Is(err, model.ErrNotFound) {
		page := accountPage{visit: v, Problem: v.say("This link has been used, or is not the right one."), HasSharedPassword: v.site.Password != ""}
		return v.render(http.StatusNotFound, "sign_in", v.say("Sign in"), page)
	} else if err != nil {
		return err
	}
	return accountPage{visit: v, Email: v.value("email")}.show("first_admin", v.say("Make the first admin"), problem)
}

// checkSetupLink refuses a link from before the pages had a password, even if it could not be withdrawn.
func checkSetupLink(v *visit) error {
	if v.site.Password != "" {
		return model.ErrNotFound
	}
	return v.site.Service.Gate.CheckSetupLink(v.ctx(), v.r.PathValue("secret"))
}

func addFirstAdmin(v *visit) error {
	password, err := typedPassword(v)
	var ticket account.Ticket
	if err = cmp.Or(checkSetupLink(v), err); err == nil {
		ticket, err = v.site.Service.Gate.AddFirstAdmin(v.ctx(), v.r.PathValue("secret"), v.value("email"), password)
	}
	if err != nil {
		return showFirstAdminForm(v, err)
	}
	return enterSite(v, ticket, "/")
}
