package e2e

// need is the least that a route asks of its caller.
type need int

const (
	anyone need = iota
	readers
	analysts
	admins
)

// ask is one request to a route. Names in capitals stand for things of the first customer's, of which the
// second may learn nothing. A body that begins with { is JSON.
type ask struct {
	need       need
	path, body string
}

// rightsRow has the requests that are made to a route. The first caller who may make one must succeed.
type rightsRow struct {
	route string
	asks  []ask
}

func row(route string, need need, pathsAndBodies ...string) rightsRow {
	r := rightsRow{route: route}
	for i := 0; i < len(pathsAndBodies); i += 2 {
		r.asks = append(r.asks, ask{need, pathsAndBodies[i], pathsAndBodies[i+1]})
	}
	return r
}

func (r rightsRow) and(need need, path, body string) rightsRow {
	r.asks = append(r.asks, ask{need, path, body})
	return r
}

// pageRights and apiRights say what is allowed. Rows are walked in order, so what removes things comes last.
var pageRights = []rightsRow{
	row("GET /healthz", anyone, "/healthz", ""),
	row("GET /readyz", anyone, "/readyz", ""),
	row("GET /", anyone, "/nowhere", ""),
	row("GET /admin", anyone, "/admin", ""),
	row("GET /sign-in", anyone, "/sign-in", ""),
	row("POST /sign-in", anyone, "/sign-in", "email=EMAIL&password=wrong"),
	row("GET /forgot", anyone, "/forgot", ""),
	row("POST /forgot", anyone, "/forgot", "email=someone@example.com"),
	row("GET /password/{secret}", anyone, "/password/guessed", ""),
	row("POST /password/{secret}", anyone, "/password/guessed", "password=long+enough+to+pass"),
	row("GET /{$}", readers, "/", "", "/?customer=CUSTOMER", "", "/?watch=WATCHID", "", "/?watch=TUNED", "", "/?outlet=SITE", "").and(analysts, "/?tag=kıyı", ""),
	row("GET /export", readers, "/export?format=csv", "", "/export?format=csv&customer=CUSTOMER", "", "/export?format=csv&watch=WATCHID", ""),
	row("GET /events/{id}", readers, "/events/EVENT", "", "/events/EVENT?watch=WATCHID", ""),
	row("POST /events/merge", analysts, "/events/merge", "event=EVENT&event=SECONDEVENT"),
	row("POST /events/detach", analysts, "/events/detach", "mention=MENTION"),
	row("GET /account", readers, "/account", ""),
	row("POST /account", readers, "/account", "present=PASSWORD&password=PASSWORD"),
	row("GET /try", analysts, "/try?q=lodos", ""),
	row("POST /watches", analysts, "/watches", "name=form&q=form&customer=CUSTOMER"),
	row("POST /hide", analysts, "/hide", "mention=MENTION&undo=1", "/hide", "story=STORY&undo=1"),
	row("POST /share", analysts, "/share", "watch=WATCHID", "/share", "watch=WATCHID&revoke=1"),
	row("POST /except", analysts, "/except", "watch=TUNED&phrase=Turna+Köyü"),
	row("GET /feeds", analysts, "/feeds", ""),
	row("GET /feeds/{id}", analysts, "/feeds/FEEDID", ""),
	row("GET /metrics", admins, "/metrics", ""),
	row("POST /sign-out", anyone, "/sign-out", ""),
}

var apiRights = []rightsRow{
	row("GET /me", readers, "/me", ""),
	row("GET /mentions", readers, "/mentions", "", "/mentions?customer=CUSTOMER", "", "/mentions?watch=WATCHNAME", "", "/mentions?watch=WATCHID", "",
		"/mentions?outlet=SITE&period=7d", "").and(analysts, "/mentions?tag=kıyı", ""),
	row("GET /mentions/count", readers, "/mentions/count?customer=CUSTOMER", "", "/mentions/count?watch=WATCHID", ""),
	row("GET /mentions/export", readers, "/mentions/export", "", "/mentions/export?watch=WATCHID", ""),
	row("PUT /mentions/{id}/hidden", analysts, "/mentions/MENTION/hidden", ""),
	row("DELETE /mentions/{id}/hidden", analysts, "/mentions/MENTION/hidden", ""),
	row("PUT /stories/{id}/hidden", analysts, "/stories/STORY/hidden", ""),
	row("DELETE /stories/{id}/hidden", analysts, "/stories/STORY/hidden", ""),
	row("GET /events", readers, "/events", "", "/events?customer=CUSTOMER", "", "/events?watch=WATCHID", ""),
	row("GET /events/{id}", readers, "/events/EVENT", ""),
	row("POST /events/merge", analysts, "/events/merge", `{"events": ["EVENT", "THIRDEVENT"]}`),
	row("POST /mentions/{id}/detach", analysts, "/mentions/THIRDMENTION/detach", ""),

	row("GET /watches", readers, "/watches", "", "/watches?customer=CUSTOMER", ""),
	row("GET /watches/{watch}", readers, "/watches/WATCHID", "", "/watches/WATCHNAME", "", "/watches/WATCHNAME?customer=CUSTOMER", ""),
	row("POST /watches", analysts, "/watches", `{"name": "yeni", "query": "yeni", "customer": "CUSTOMER"}`),
	row("POST /watches/preview", analysts, "/watches/preview", `{"query": "lodos"}`),
	row("POST /watches/import", analysts, "/watches/import", "customer,name,query\nCUSTOMER,listeden,listeden"),
	row("PATCH /watches/{watch}", analysts, "/watches/WATCHID", `{"followed_only": false}`),
	row("POST /watches/{watch}/preview", analysts, "/watches/WATCHID/preview", `{"query": "başka"}`),
	row("GET /watches/{watch}/proposals", analysts, "/watches/TUNED/proposals", ""),
	row("POST /watches/{watch}/proposals", analysts, "/watches/TUNED/proposals", `{"phrase": "Turna Vadisi"}`),
	row("POST /watches/{watch}/rename", analysts, "/watches/WATCHID/rename", `{"name": "WATCHNAME"}`),
	row("POST /watches/{watch}/move", analysts, "/watches/WATCHID/move", `{"to": "CUSTOMER"}`),
	row("PUT /watches/{watch}/feed", analysts, "/watches/WATCHID/feed", ""),
	row("DELETE /watches/{watch}/feed", analysts, "/watches/WATCHID/feed", ""),

	row("GET /alerts", analysts, "/alerts", ""),
	row("POST /alerts", analysts, "/alerts", `{"watch": "WATCHID", "channel": "email", "target": "yeni@example.com"}`).
		and(admins, "/alerts", `{"system": true, "channel": "email", "target": "nobetci@example.com"}`),
	row("PATCH /alerts/{id}", analysts, "/alerts/ALERT", `{"per": "event", "outlets": 3, "spike": "high"}`),
	row("POST /alerts/{id}/test", analysts, "/alerts/ALERT/test", ""),
	row("DELETE /alerts/{id}", analysts, "/alerts/ALERT", ""),
	row("GET /digests", analysts, "/digests", ""),
	row("PATCH /digests/{id}", analysts, "/digests/DIGEST", `{"at": "09:00"}`),
	row("GET /digests/{id}/preview", analysts, "/digests/DIGEST/preview", "", "/digests/CUSTOMER/preview", ""),
	row("POST /digests/{id}/send", analysts, "/digests/DIGEST/send", ""),
	row("DELETE /digests/{id}", analysts, "/digests/DIGEST", ""),
	row("POST /digests", analysts, "/digests", `{"customer": "CUSTOMER", "emails": ["yeni@example.com"]}`),

	row("GET /customers", analysts, "/customers", ""),
	row("POST /customers", admins, "/customers", `{"name": "Zeytin"}`),
	row("PATCH /customers/{name}", admins, "/customers/CUSTOMER", `{"plan": "pro"}`),
	row("POST /customers/{name}/rename", admins, "/customers/Zeytin/rename", `{"name": "Zeytin Birliği"}`),
	row("POST /customers/{name}/follow", admins, "/customers/CUSTOMER/follow", `{"urls": ["FEEDURL"]}`),
	row("POST /customers/{name}/unfollow", admins, "/customers/CUSTOMER/unfollow", `{"urls": ["FEEDURL"]}`),
	row("DELETE /customers/{name}", admins, "/customers/Zeytin Birliği", ""),

	row("GET /feeds", analysts, "/feeds", ""),
	row("POST /feeds", admins, "/feeds", `{"url": "FEEDURL"}`),
	row("POST /feeds/import", admins, "/feeds/import", "FEEDURL"),
	row("PATCH /feeds", admins, "/feeds", `{"urls": ["FEEDURL"], "add_tags": ["ege"]}`),
	row("POST /feeds/pause", admins, "/feeds/pause", `{"tag": "ege"}`),
	row("POST /feeds/resume", admins, "/feeds/resume", `{"tag": "ege"}`),
	row("POST /feeds/boost", admins, "/feeds/boost", `{"tag": "ege", "seconds": 60}`),
	row("POST /feeds/poll", admins, "/feeds/poll", `{"url": "FEEDURL"}`),
	row("POST /feeds/move", admins, "/feeds/move", `{"url": "FEEDURL", "to": "FEEDURL?yeni"}`),
	row("GET /sites", analysts, "/sites", ""),
	row("POST /sites/discover", admins, "/sites/discover", `{"url": "FEEDURL"}`),
	row("PUT /sites/{domain}/slow", admins, "/sites/yavas.example/slow", `{"slow_seconds": 3600}`),
	row("PUT /sites/{domain}/block", admins, "/sites/yavas.example/block", ""),
	row("DELETE /sites/{domain}/block", admins, "/sites/yavas.example/block", ""),
	row("GET /outlets", analysts, "/outlets", ""),
	row("PATCH /outlets/{domain}", admins, "/outlets/ege.example", `{"reach": 1000}`),
	row("POST /outlets/import", admins, "/outlets/import", "domain,name\nege.example,Ege"),
	row("PUT /outlets/{domain}/merge", admins, "/outlets/egespor.example/merge", `{"into": "ege.example"}`),
	row("DELETE /outlets/{domain}/merge", admins, "/outlets/egespor.example/merge", ""),

	row("GET /users", admins, "/users", ""),
	row("POST /users", admins, "/users", `{"email": "yeni@example.com", "role": "analyst"}`),
	row("PATCH /users/{email}", admins, "/users/yeni@example.com", `{"role": "admin"}`),
	row("POST /users/{email}/reset", admins, "/users/yeni@example.com/reset", ""),
	row("DELETE /users/{email}", admins, "/users/yeni@example.com", ""),
	row("GET /tokens", admins, "/tokens", ""),
	row("POST /tokens", admins, "/tokens", `{"name": "yeni", "role": "admin"}`),
	row("DELETE /tokens/{name}", admins, "/tokens/yeni", ""),
	row("GET /status", admins, "/status", ""),
	row("GET /settings", admins, "/settings", ""),
	row("PATCH /settings", admins, "/settings", `{"timezone": "Europe/Istanbul"}`),
	row("GET /changes", admins, "/changes", ""),

	row("POST /erasures/preview", admins, "/erasures/preview", `{"query": "kestane"}`),
	row("POST /erasures", admins, "/erasures", `{"query": "kestane"}`),
	row("DELETE /feeds", admins, "/feeds?url=FEEDURL?yeni", ""),
	row("DELETE /watches/{watch}", analysts, "/watches/WATCHID", ""),
}
