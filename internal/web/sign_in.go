package web

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"medya/internal/model"
	"medya/internal/service"
)

// accountPage is any of the small forms about signing in and passwords.
type accountPage struct {
	*visit
	Email, Next     string
	Notice, Problem string
	// HasSharedPassword and IsOpen offer the ways in that need no account.
	HasSharedPassword, IsOpen bool
	DemoAccounts              []model.DemoAccount
	// CannotMail is set where no link can be sent.
	CannotMail bool
}

// ShortestPassword is for the forms' own check.
func (accountPage) ShortestPassword() int { return service.ShortestPassword }

var errPasswordsDiffer = errors.New("the two passwords differ")

// show renders a form, with the cause if it is shown again because of an error that is the visitor's.
func (p accountPage) show(name, title string, err error) error {
	status, l := http.StatusUnprocessableEntity, p.Language
	tooFast, isTooFast := errors.AsType[*service.TooFastError](err)
	switch {
	case err == nil:
		status = http.StatusOK
	case errors.Is(err, service.ErrWrongPassword) && name == "account":
		p.Problem = l.say("That is not your present password.")
	case errors.Is(err, service.ErrWrongPassword):
		p.Problem = l.say("The address or the password is wrong.")
	case errors.Is(err, service.ErrPaused):
		status, p.Problem = http.StatusForbidden, l.say("This account is paused. Please ask your agency.")
	case errors.Is(err, service.ErrPasswordLength):
		p.Problem = l.say("A password has %d to %d characters.", service.ShortestPassword, service.LongestPassword)
	case errors.Is(err, errPasswordsDiffer):
		p.Problem = l.say("The two passwords are not the same.")
	case errors.As(err, new(*service.InvalidError)):
		p.Problem, _ = p.explain(err)
	case isTooFast:
		p.w.Header().Set("Retry-After", strconv.Itoa(tooFast.Seconds()))
		status, p.Problem = http.StatusTooManyRequests, l.say("There have been too many tries. Try again in %d seconds.", tooFast.Seconds())
	default:
		return err
	}
	return p.render(status, name, title, p)
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

func (v *visit) toSignIn() error {
	next := v.r.URL.RequestURI()
	if v.r.Method != http.MethodGet || next == "/" {
		next = ""
	}
	return v.redirect(link("/sign-in", nil, "next", next))
}

// onThisSite keeps only an address's path and query, so that signing in cannot lead elsewhere.
func onThisSite(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return "/"
	}
	return (&url.URL{Path: path.Clean("/" + u.Path), RawQuery: u.Query().Encode()}).String()
}

func (s *site) signInForm(v *visit) error { return s.showSignIn(v, nil) }

func (s *site) showSignIn(v *visit, problem error) error {
	page := accountPage{visit: v, Email: v.r.PostFormValue("email"), Next: v.r.FormValue("next"), HasSharedPassword: s.Password != ""}
	signInIsOn, err := s.Service.SignInIsOn(v.ctx())
	if err != nil {
		return err
	} else if s.isOpenDemo(v.r) {
		page.IsOpen, page.DemoAccounts = true, s.DemoAccounts
	} else if !signInIsOn && s.Password == "" {
		page.Notice = v.say("Nobody has an account yet. To make the first admin, open the link that Medya printed when it started. The command “medya status” shows it again.")
	}
	if v.r.URL.Query().Has("out") {
		page.Notice = v.say("You are signed out.")
	}
	return page.show("sign_in", v.say("Sign in"), problem)
}

func (s *site) signIn(v *visit) error {
	ticket, err := s.Service.SignIn(v.ctx(), service.Attempt{
		Email: strings.TrimSpace(v.r.PostFormValue("email")), Password: v.r.PostFormValue("password"),
		From: visitorAddress(v.r, s.TrustedProxies), Browser: cookieValue(v.r, browserCookie),
	})
	if err != nil {
		return s.showSignIn(v, err)
	}
	return s.enter(v, ticket, onThisSite(v.r.PostFormValue("next")))
}

func (s *site) enter(v *visit, ticket service.Ticket, next string) error {
	if err := s.beginSession(v, ticket); err != nil {
		return err
	}
	return v.redirect(next)
}

func (s *site) signOut(v *visit) error {
	if err := s.endSession(v); err != nil {
		return err
	} else if v.r.PostFormValue("go_on") != "" {
		return v.redirect("/")
	}
	return v.redirect("/sign-in?out=1")
}

// askSharedPassword makes a browser ask for MEDYA_WEB_PASSWORD. It then sends that for every page beside this one.
func (s *site) askSharedPassword(v *visit) error {
	if s.Password == "" {
		return model.ErrNotFound
	}
	if _, err := s.checkSharedPassword(v.r); err != nil {
		return err
	}
	return v.redirect("/")
}

// forgotPage offers no link where none could be mailed.
func (s *site) forgotPage(v *visit) (accountPage, error) {
	hasMailServer, err := s.Service.HasMailServer(v.ctx())
	return accountPage{visit: v, CannotMail: !hasMailServer}, err
}

func (s *site) forgotForm(v *visit) error {
	page, err := s.forgotPage(v)
	return page.show("forgot", v.say("Forgotten password"), err)
}

func (s *site) forgot(v *visit) error {
	page, err := s.forgotPage(v)
	if err != nil || page.CannotMail {
		return page.show("forgot", v.say("Forgotten password"), err)
	}
	err = s.Service.ForgotPassword(v.ctx(), strings.TrimSpace(v.r.PostFormValue("email")), visitorAddress(v.r, s.TrustedProxies), s.Log)
	if err == nil {
		page.Notice = v.say("If that address has an account, a link is on its way, and works for an hour. If none comes, ask your agency for one.")
	}
	return page.show("forgot", v.say("Forgotten password"), err)
}

// passwordForm does not use the link up, because mail scanners open links too.
func (s *site) passwordForm(v *visit) error { return s.showPasswordForm(v, nil) }

func (s *site) showPasswordForm(v *visit, problem error) error {
	email, err := s.Service.EmailOfLink(v.ctx(), v.r.PathValue("secret"))
	if errors.Is(err, model.ErrNotFound) {
		page, err := s.forgotPage(v)
		if err != nil {
			return err
		}
		page.Problem = v.say("This link has been used, or has expired. You can ask for a new one.")
		return v.render(http.StatusNotFound, "forgot", v.say("Forgotten password"), page)
	} else if err != nil {
		return err
	}
	return accountPage{visit: v, Email: email}.show("password", v.say("Choose a password"), problem)
}

func (v *visit) newPassword() (string, error) {
	password := v.r.PostFormValue("password")
	if v.r.PostForm.Has("again") && v.r.PostFormValue("again") != password {
		return "", errPasswordsDiffer
	}
	return password, nil
}

func (s *site) choosePassword(v *visit) error {
	password, err := v.newPassword()
	var ticket service.Ticket
	if err == nil {
		ticket, err = s.Service.ChoosePassword(v.ctx(), v.r.PathValue("secret"), password)
	}
	if err != nil {
		return s.showPasswordForm(v, err)
	}
	return s.enter(v, ticket, "/")
}

func (s *site) account(v *visit) error {
	page := accountPage{visit: v, Email: v.Actor.Name}
	if v.Actor.UserID == "" {
		return v.redirect("/sign-in")
	} else if v.r.URL.Query().Has("changed") {
		page.Notice = v.say("Your password is changed, and you are signed out everywhere else.")
	}
	return page.show("account", v.say("Your account"), nil)
}

func (s *site) changePassword(v *visit) error {
	password, err := v.newPassword()
	var ticket service.Ticket
	if err == nil {
		ticket, err = v.service.ChangePassword(v.ctx(), v.r.PostFormValue("present"), password)
	}
	if err != nil {
		return accountPage{visit: v, Email: v.Actor.Name}.show("account", v.say("Your account"), err)
	}
	return s.enter(v, ticket, "/account?changed=1")
}
