// Package api is the JSON door: it reads a request, calls the service as the token's actor, and renders the answer.
// Its OpenAPI description and its reference page are made from the same declarations as its routes.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"medya/internal/account"
	"medya/internal/service"
)

// Prefix begins every path of the API.
const Prefix = "/api/v1"

// The most that a request may send.
const (
	maxJSON = 1 << 20
	maxFile = 50 << 20
)

func init() { huma.DefaultArrayNullable = false } // an empty list is written as [], which spares every client a check

type server struct {
	huma    huma.API
	service *service.Service
	log     *slog.Logger
	// section is the tag of the routes that are being added, and routes has them in that order.
	section string
	routes  []*huma.Operation
}

// Handler serves all paths under Prefix.
func Handler(s *service.Service, log *slog.Logger) http.Handler {
	config := huma.DefaultConfig("Medya", "1")
	config.Info.Description = "Mentions, watches and all else that the commands offer. `medya token add` makes a token."
	// The library's own reference page loads a script from another host, and its hook puts the Host header into answers.
	config.DocsPath, config.SchemasPath, config.CreateHooks = "", "", nil
	config.Servers = []*huma.Server{{URL: Prefix}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{"token": {Type: "http", Scheme: "bearer"}}
	mux := http.NewServeMux()
	a := &server{huma: humago.NewWithPrefix(mux, Prefix, config), service: s.WithPool(service.API), log: log}
	for _, addRoutes := range []func(){
		a.coverage, a.mentions, a.events, a.dossiers, a.triage, a.watches, a.customers, a.alerts, a.digests, a.reports,
		a.feeds, a.sites, a.outlets, a.press, a.erasures, a.accounts, a.system, a.outgoing,
	} {
		addRoutes()
	}
	for name, schema := range config.Components.Schemas.Map() {
		if !strings.HasSuffix(name, "Request") { // later releases may add fields to answers
			schema.AdditionalProperties = nil
		}
	}
	mux.Handle("GET "+Prefix+"/docs", a.reference())
	mux.Handle("GET "+Prefix+"/{$}", http.RedirectHandler(Prefix+"/docs", http.StatusFound))
	mux.HandleFunc(Prefix+"/", func(w http.ResponseWriter, r *http.Request) {
		_ = huma.WriteErr(a.huma, humago.NewContext(nil, r, w), http.StatusNotFound, "no route has this method and path: "+Prefix+"/docs lists them")
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

// role is the least that a route's caller must be. S has what the service offers to such a caller.
type role[S any] struct {
	inWords string
	of      func(*service.Service) (S, error)
}

var (
	reader  = role[*service.Service]{"For clients, analysts and admins.", (*service.Service).Reader}
	analyst = role[service.Analyst]{"For analysts and admins.", (*service.Service).Analyst}
	admin   = role[service.Admin]{"For admins.", (*service.Service).Admin}
)

// callerKey finds the S of a request's caller in its context.
type callerKey struct{}

// admit checks the token, the role and the caller's share, before anything of the body is read.
func (r role[S]) admit(a *server) func(huma.Context, func(huma.Context)) {
	return func(ctx huma.Context, next func(huma.Context)) {
		caller, done, err := r.callerOf(ctx.Context(), a.service, ctx.Header("Authorization"))
		if err != nil {
			a.refuse(ctx, err)
			return
		}
		defer done()
		next(huma.WithValue(ctx, callerKey{}, caller))
	}
}

func (r role[S]) callerOf(ctx context.Context, s *service.Service, authorization string) (caller S, done func(), err error) {
	scheme, token, _ := strings.Cut(authorization, " ")
	if !strings.EqualFold(scheme, "Bearer") {
		return caller, nil, account.ErrUnknownActor
	}
	actor, err := s.Gate.ActorOfToken(ctx, strings.TrimSpace(token))
	if err != nil {
		return caller, nil, err
	}
	caller, err = r.of(s.WithActor(actor))
	if err != nil {
		return caller, nil, err
	}
	done, err = s.WithActor(actor).Admit(ctx)
	return caller, done, err
}

// AdmitReader does the same for another door that takes tokens.
func AdmitReader(ctx context.Context, s *service.Service, authorization string) (caller *service.Service, done func(), err error) {
	return reader.callerOf(ctx, s, authorization)
}

// op declares a route. The ID names its function in generated clients, so it may never change.
func op(pattern, id, summary string) huma.Operation {
	method, path, _ := strings.Cut(pattern, " ")
	operation := huma.Operation{
		Method: method, Path: path, OperationID: id, Summary: summary, Security: []map[string][]string{{"token": {}}},
		MaxBodyBytes: maxJSON, BodyReadTimeout: time.Minute, RejectUnknownQueryParameters: true,
	}
	if strings.HasPrefix(id, "add-") {
		operation.DefaultStatus = http.StatusCreated
	} else if strings.HasPrefix(id, "import-") {
		operation.MaxBodyBytes = maxFile
	}
	return operation
}

// register adds a route whose handler makes the whole response.
func register[S, In, Out any](a *server, r role[S], operation huma.Operation, handle func(context.Context, S, *In) (*Out, error)) {
	operation.Tags, operation.Description, operation.Middlewares = []string{a.section}, r.inWords, huma.Middlewares{r.admit(a)}
	a.huma.OpenAPI().OnAddOperation = []huma.AddOpFunc{func(_ *huma.OpenAPI, added *huma.Operation) { a.routes = append(a.routes, added) }}
	huma.Register(a.huma, operation, func(ctx context.Context, in *In) (*Out, error) {
		out, err := handle(ctx, ctx.Value(callerKey{}).(S), in)
		if err != nil {
			return nil, a.problem(ctx, operation.OperationID, err)
		}
		return out, nil
	})
}

type response[Body any] struct{ Body Body }

// route adds a route that answers with JSON.
func route[S, In, Body any](a *server, r role[S], operation huma.Operation, handle func(context.Context, S, *In) (Body, error)) {
	register(a, r, operation, func(ctx context.Context, s S, in *In) (*response[Body], error) {
		body, err := handle(ctx, s, in)
		return &response[Body]{body}, err
	})
}

// nothing is the input of a route that takes none, and the output of one that answers 204.
type nothing = struct{}

// request is the input of a route that takes only a JSON body.
type request[Body any] struct{ Body Body }

// Paging is for lists that may be long.
type Paging struct {
	Offset int `query:"offset" minimum:"0" maximum:"10000000"`
	Limit  int `query:"limit" minimum:"1" maximum:"1000" default:"1000"`
}

func pageOf[T any](all []T, p Paging) []T {
	return listed(all[min(p.Offset, len(all)):min(p.Offset+p.Limit, len(all))])
}

// listed keeps an empty list from being written as null.
func listed[T any](all []T) []T { return append([]T{}, all...) }

// badLines gives the first of an import's problems.
func badLines(problems []error) []string {
	const most = 100
	lines := []string{}
	for _, problem := range problems[:min(len(problems), most)] {
		lines = append(lines, problem.Error())
	}
	return lines
}
