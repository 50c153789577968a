package channel

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"sync"

	"golang.org/x/oauth2"
	"golang.org/x/oauth2/clientcredentials"

	"medya/internal/words"
)

// microsoftScope is what Microsoft 365 wants of an application that sends as itself.
const microsoftScope = "https://outlook.office365.com/.default"

// oauth gets the tokens for XOAUTH2, and keeps each until it expires or is refused.
type oauth struct {
	client       clientcredentials.Config
	refreshToken string

	mu    sync.Mutex
	token *oauth2.Token
}

// parseOAuth returns nil if the options of --smtp-url ask for no XOAUTH2.
func parseOAuth(options url.Values, secret string) (*oauth, error) {
	o := &oauth{refreshToken: options.Get("refresh_token"), client: clientcredentials.Config{
		TokenURL: options.Get("token_url"), ClientID: options.Get("client_id"), ClientSecret: secret,
		Scopes: strings.Fields(cmp.Or(options.Get("scope"), microsoftScope)), AuthStyle: oauth2.AuthStyleInParams,
	}}
	if cmp.Or(o.client.TokenURL, o.client.ClientID, o.refreshToken, options.Get("scope")) == "" {
		return nil, nil
	} else if !isSecure(o.client.TokenURL) || o.client.ClientID == "" || secret == "" {
		return nil, errors.New("for XOAUTH2, --smtp-url needs the mailbox as its user, the client secret as its password, client_id= and an https token_url=")
	}
	return o, nil
}

func (o *oauth) accessToken(ctx context.Context) (_ string, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.token.Valid() {
		return o.token.AccessToken, nil
	}
	// A redirect would carry the client secret elsewhere.
	ctx = context.WithValue(ctx, oauth2.HTTPClient, &http.Client{CheckRedirect: refuseRedirects})
	if o.refreshToken == "" {
		o.token, err = o.client.Token(ctx)
	} else {
		user := oauth2.Config{
			ClientID: o.client.ClientID, ClientSecret: o.client.ClientSecret, Endpoint: oauth2.Endpoint{TokenURL: o.client.TokenURL, AuthStyle: o.client.AuthStyle},
		}
		o.token, err = user.TokenSource(ctx, &oauth2.Token{RefreshToken: o.refreshToken}).Token()
	}
	if refusal, refused := errors.AsType[*oauth2.RetrieveError](err); refused {
		return "", words.Errorf("token_url= in --smtp-url refused the client with %d", refusal.Response.StatusCode)
	} else if err != nil {
		return "", words.Errorf("token_url= in --smtp-url gave no token: %s", httpFailure(ctx, err, true))
	}
	if o.refreshToken != "" { // some providers give a new one each time
		o.refreshToken = cmp.Or(o.token.RefreshToken, o.refreshToken)
	}
	return o.token.AccessToken, nil
}

// forget makes the next mail get a new token, should this one have been revoked.
func (o *oauth) forget() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.token = nil
}
