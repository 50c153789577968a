//go:build !noembed

package embedded

import (
	"context"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"
	uiconfig "github.com/temporalio/ui-server/v2/server/config"
	"github.com/temporalio/ui-server/v2/server/route"
	"github.com/temporalio/ui-server/v2/ui"
	"go.temporal.io/sdk/client"

	"medya/internal/model/address"
)

// startUI mounts the routes of Temporal's UI itself, because the UI's own server has no way to check Host.
func startUI(ctx context.Context, p ports) (stop func(), err error) {
	config, err := uiconfig.NewConfigProviderWithRefresh(&uiconfig.Config{
		TemporalGRPCAddress: loopback(p.frontend), EnableUI: true, DefaultNamespace: client.DefaultNamespace, DisableNewsFetch: true,
	})
	if err != nil {
		return nil, err
	}
	assets, err := ui.Assets()
	if err == nil {
		assets, err = fs.Sub(assets, "local")
	}
	if err != nil {
		return nil, err
	}
	routes := echo.New()
	routes.Use(middleware.Recover(), middleware.Secure())
	if err := route.SetAPIRoutes(routes, config, nil); err != nil {
		return nil, err
	}
	if err := route.SetUIRoutes(routes, "", assets); err != nil {
		return nil, err
	}
	route.SetRenderRoute(routes, "")

	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", loopback(p.ui))
	if err != nil {
		return nil, err
	}
	server := &http.Server{Handler: loopbackOnly(http.NewCrossOriginProtection().Handler(routes)), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = server.Serve(listener) }() // it ends only when it is closed
	return func() { _ = server.Close() }, nil
}

// loopbackOnly keeps a site from pointing a name of its own at 127.0.0.1, and so reaching the UI through its visitor's browser.
func loopbackOnly(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !address.IsLoopback((&url.URL{Host: r.Host}).Hostname()) {
			http.Error(w, "Temporal's UI is served only as localhost or a loopback address.", http.StatusMisdirectedRequest)
			return
		}
		next.ServeHTTP(w, r)
	})
}
