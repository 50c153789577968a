package web

import (
	"errors"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"

	"medya/internal/account"
	"medya/internal/caller"
	"medya/internal/model"
)

// accountPage is any of the small forms about signing in and passwords.
type accountPage struct {
	*visit
	Email, Next string
	// Kept is the form that was sent to Next when the session had ended.
	Kept            string
	Notice, Problem string
	// HasSharedPassword and IsOpen offer the ways in that need no account.
	HasSharedPassword, IsOpen bool
	DemoAccounts              []account.DemoAccount
	// CannotMail is set where no link can be sent.
	CannotMail bool
}

// ShortestPassword is for the forms' own check.
func (accountPage) ShortestPassword() int { return account.ShortestPassword }

var errPasswordsDiffer = errors.New("the two passwords differ")

// show renders a form, with the cause if it is shown again because of an error that is the visitor's.
func (p accountPage) show(name, title string, err error) error {
	status, l := http.StatusUnprocessableEntity, p.Language
	tooFast, isTooFast := errors.AsType[*caller.TooFastError](err)
	switch {
	case err == nil:
		status = http.StatusOK
	case errors.Is(err, account.ErrWrongPassword) && name == "account":
		p.Problem = l.Say("That is not your present password.")
	case errors.Is(err, account.ErrWrongPassword):
		p.Problem = l.Say("The address or the password is wrong.")
	case errors.Is(err, account.ErrPaused):
		status, p.Problem = http.StatusForbidden, l.Say("This account is paused. Please ask your agency.")
	case errors.Is(err, account.ErrPasswordLength):
		p.Problem = l.Say("A password has %d to %d characters.", account.ShortestPassword, account.LongestPassword)
	case errors.Is(err, errPasswordsDiffer):
		p.Problem = l.Say("The two passwords are not the same.")
	case errors.As(err, new(*caller.InvalidError)):
		p.Problem, _ = p.explain(err)
	case isTooFast:
		p.w.Header().Set("Retry-After", strconv.Itoa(tooFast.Seconds()))
		status, p.Problem = http.StatusTooManyRequests, l.Say("There have been too many tries. Try again in %d seconds.", tooFast.Seconds())
	default:
		return err
	}
	return p.render(status, name, title, p)
}

func (v *visit) redirect(to string) error {
	http.Redirect(v.w, v.r, to, http.StatusSeeOther)
	return nil
}

func toSignIn(v *visit) error {
	next := v.r.URL.RequestURI()
	if kept := formToKeep(v); kept != "" {
		page := accountPage{visit: v, Next: next, Kept: kept, HasSharedPassword: v.site.Password != ""}
		page.Problem, v.shown = v.say("Your session has ended. Sign in, and what you typed can still be sent."), "/sign-in"
		return v.render(http.StatusUnauthorized, "sign_in", v.say("Sign in"), page)
	} else if v.r.Method != http.MethodGet || next == "/" {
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

func signInForm(v *visit) error { return showSignIn(v, nil) }

func showSignIn(v *visit, problem error) error {
	page := accountPage{visit: v, Email: v.r.PostFormValue("email"), Next: v.r.FormValue("next"), HasSharedPassword: v.site.Password != ""}
	page.Kept = v.r.PostFormValue("kept")
	signInIsOn, err := v.site.Service.Gate.SignInIsOn(v.ctx())
	if err != nil {
		return err
	} else if v.site.isOpenDemo(v.r) {
		page.IsOpen, page.DemoAccounts = true, v.site.DemoAccounts
	} else if !signInIsOn && v.site.Password == "" {
		page.Notice = v.say("Nobody has an account yet. To make the first admin, open the link that Medya printed when it started. " +
			"The command “medya status” shows it again.")
	}
	if v.r.URL.Query().Has("out") {
		page.Notice = v.say("You are signed out.")
	}
	return page.show("sign_in", v.say("Sign in"), problem)
}

func signIn(v *visit) error {
	ticket, err := v.site.Service.Gate.SignIn(v.ctx(), account.Attempt{
		Email: strings.TrimSpace(v.r.PostFormValue("email")), Password: v.r.PostFormValue("password"),
		From: visitorAddress(v.r, v.site.TrustedProxies), Browser: cookieValue(v.r, browserCookie),
	})
	if err != nil {
		return showSignIn(v, err)
	}
	next := onThisSite(v.r.PostFormValue("next"))
	if kept := v.r.PostFormValue("kept"); kept != "" {
		return offerKeptForm(v, ticket, next, kept)
	}
	return enterSite(v, ticket, next)
}

func enterSite(v *visit, ticket account.Ticket, next string) error {
	if err := beginSession(v, ticket); err != nil {
		return err
	}
	return v.redirect(next)
}

func signOut(v *visit) error {
	if err := endSession(v); err != nil {
		return err
	} else if v.r.PostFormValue("go_on") != "" {
		return v.redirect("/")
	}
	return v.redirect("/sign-in?out=1")
}

// askSharedPassword makes a browser ask for MEDYA_WEB_PASSWORD. It then sends that for every page beside this one.
func askSharedPassword(v *visit) error {
	if v.site.Password == "" {
		return model.ErrNotFound
	}
	if _, err := v.site.checkSharedPassword(v.r); err != nil {
		return err
	}
	return v.redirect("/")
}

// forgotPage offers no link where none could be mailed.
func forgotPage(v *visit) (accountPage, error) {
	hasMailServer, err := v.site.Service.Gate.HasMailServer(v.ctx())
	return accountPage{visit: v, CannotMail: !hasMailServer}, err
}

func forgotForm(v *visit) error {
	page, err := forgotPage(v)
	return page.show("forgot", v.say("Forgotten password"), err)
}

func mailLink(v *visit) error {
	page, err := forgotPage(v)
	if err != nil || page.CannotMail {
		return page.show("forgot", v.say("Forgotten password"), err)
	}
	email := strings.TrimSpace(v.r.PostFormValue("email"))
	err = v.site.Service.Gate.ForgotPassword(v.ctx(), email, string(v.Language), visitorAddress(v.r, v.site.TrustedProxies), v.site.Log)
	if err == nil {
		page.Notice = v.say("If that address has an account, a link is on its way, and works for an hour. If none comes, ask your agency for one.")
	}
	return page.show("forgot", v.say("Forgotten password"), err)
}

// passwordForm does not use the link up, because mail scanners open links too.
func passwordForm(v *visit) error { return showPasswordForm(v, nil) }

func showPasswordForm(v *visit, problem error) error {
	email, err := v.site.Service.Gate.EmailOfLink(v.ctx(), v.r.PathValue("secret"))
	if errors.Is(err, model.ErrNotFound) {
		page, err := forgotPage(v)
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

func typedPassword(v *visit) (string, error) {
	password := v.r.PostFormValue("password")
	if v.r.PostForm.Has("again") && v.r.PostFormValue("again") != password {
		return "", errPasswordsDiffer
	}
	return password, nil
}

func choosePassword(v *visit) error {
	password, err := typedPassword(v)
	var ticket account.Ticket
	if err == nil {
		ticket, err = v.site.Service.Gate.ChoosePassword(v.ctx(), v.r.PathValue("secret"), password)
	}
	if err != nil {
		return showPasswordForm(v, err)
	}
	return enterSite(v, ticket, "/")
}

func showAccount(v *visit) error {
	page := accountPage{visit: v, Email: v.Actor.Name}
	if v.Actor.UserID == "" {
		return v.redirect("/sign-in")
	} else if v.r.URL.Query().Has("changed") {
		page.Notice = v.say("Your password is changed, and you are signed out everywhere else.")
	}
	return page.show("account", v.say("Your account"), nil)
}

func changePassword(v *visit) error {
	password, err := typedPassword(v)
	var ticket account.Ticket
	if err == nil {
		ticket, err = v.service.Gate.ChangePassword(v.ctx(), v.r.PostFormValue("present"), password)
	}
	if err != nil {
		return accountPage{visit: v, Email: v.Actor.Name}.show("account", v.say("Your account"), err)
	}
	return enterSite(v, ticket, "/account?changed=1")
}
