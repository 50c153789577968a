package web

import (
	"cmp"
	"errors"
	"net/http"

	"medya/internal/model"
	"medya/internal/service"
)

func (s *site) firstAdminForm(v *visit) error { return s.showFirstAdminForm(v, nil) }

func (s *site) showFirstAdminForm(v *visit, problem error) error {
	err := s.checkSetupLink(v)
	if errors.Is(err, model.ErrNotFound) {
		page := accountPage{visit: v, Problem: v.say("This link has been used, or is not the right one."), HasSharedPassword: s.Password != ""}
		return v.render(http.StatusNotFound, "sign_in", v.say("Sign in"), page)
	} else if err != nil {
		return err
	}
	return accountPage{visit: v, Email: v.value("email")}.show("first_admin", v.say("Make the first admin"), problem)
}

// checkSetupLink refuses a link from before the pages had a password, even if it could not be withdrawn.
func (s *site) checkSetupLink(v *visit) error {
	if s.Password != "" {
		return model.ErrNotFound
	}
	return s.Service.CheckSetupLink(v.ctx(), v.r.PathValue("secret"))
}

func (s *site) addFirstAdmin(v *visit) error {
	password, err := v.newPassword()
	var ticket service.Ticket
	if err = cmp.Or(s.checkSetupLink(v), err); err == nil {
		ticket, err = s.Service.AddFirstAdmin(v.ctx(), v.r.PathValue("secret"), v.value("email"), password)
	}
	if err != nil {
		return s.showFirstAdminForm(v, err)
	}
	return s.enter(v, ticket, "/")
}
