package e2e

import (
	"medya/internal/web/webtest"
)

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

// blockedProvince has its outlets blocked before the walk, so that adding them requests nothing.
const blockedProvince = "Tunceli"

// pageRights and apiRights say what is allowed. Rows are walked in order, so what removes things comes last.
var pageRights = []rightsRow{
	row("GET /healthz", anyone, "/healthz", ""),
	row("GET /readyz", anyone, "/readyz", ""),
	row("GET /round.js", anyone, "/round.js", ""),
	row("GET /", anyone, "/nowhere", ""),
	row("GET /admin", anyone, "/admin", ""),
	row("GET /sign-in", anyone, "/sign-in", ""),
	row("POST /sign-in", anyone, "/sign-in", "email=EMAIL&password=wrong"),
	row("GET /forgot", anyone, "/forgot", ""),
	row("POST /forgot", anyone, "/forgot", "email=someone@example.com"),
	row("GET /password/{secret}", anyone, "/password/guessed", ""),
	row("POST /password/{secret}", anyone, "/password/guessed", "password=long+enough+to+pass"),
	row("GET /setup/{secret}", anyone, "/setup/guessed", ""),
	row("POST /setup/{secret}", anyone, "/setup/guessed", "email=davetsiz@example.com&password=long+enough+to+pass"),
	row("GET /unsubscribe/{token}", anyone, "/unsubscribe/guessed", ""),
	row("POST /unsubscribe/{token}", anyone, "/unsubscribe/guessed", "List-Unsubscribe=One-Click"),
	row("GET /{$}", readers, "/", "", "/?customer=CUSTOMER", "", "/?watch=WATCHID", "", "/?watch=TUNED", "", "/?outlet=SITE", "", "/?tag=kıyı", "",
		"/?search=kestane", "", "/?customer=CUSTOMER&voice=WATCHNAME", "", "/?role=competitor", "").
		and(analysts, "/?view=hidden", "").and(analysts, "/?view=unread", "").and(analysts, "/?view=concerns", "").
		and(readers, "/?headline=false", ""),
	row("GET /desk", analysts, "/desk", "", "/desk?analyst=analyst.of.all@example.com", ""),
	row("GET /next", analysts, "/next", "", "/next?after=CUSTOMER", ""),
	row("POST /row?do=triage", analysts, "/row?do=triage&event=EVENT", "set=positive&customer=CUSTOMER&seen=REPORT"),
	row("POST /row?do=undo", analysts, "/row?do=undo", "undo=%7B%7D&customer=CUSTOMER&seen=REPORT"),
	row("POST /row?do=show", analysts, "/row?do=show", "customer=CUSTOMER&seen=REPORT"),
	row("GET /proposals", analysts, "/proposals?customer=CUSTOMER", ""),
	row("GET /export", readers, "/export?format=csv", "", "/export?format=csv&customer=CUSTOMER", "", "/export?format=csv&watch=WATCHID", ""),
	row("GET /report", readers, "/report", "", "/report?customer=CUSTOMER&period=7d", ""),
	row("GET /report/export", readers, "/report/export?format=html&customer=CUSTOMER", ""),
	row("GET /events/{id}", readers, "/events/EVENT", "", "/events/EVENT?watch=WATCHID", ""),
	row("POST /events/merge", analysts, "/events/merge", "event=EVENT&event=SECONDEVENT"),
	row("POST /events/detach", analysts, "/events/detach", "article=ARTICLE"),
	row("POST /events/{id}?do=undo", analysts, "/events/EVENT?do=undo", "undo=PAGEUNDO"),
	row("GET /account", readers, "/account", ""),
	row("POST /account", readers, "/account", "present=PASSWORD&password=PASSWORD"),
	row("GET /try", analysts, "/try?q=lodos", ""),
	row("POST /watches", analysts, "/watches", "name=form&q=form&customer=CUSTOMER"),
	row("POST /unhide", analysts, "/unhide", "hid=1"),
	row("POST /triage", analysts, "/triage", "article=ARTICLE&set=negative", "/triage", "event=THIRDEVENT&set=note&note=gizlinot"),
	row("GET /articles/{id}", analysts, "/articles/ARTICLE", "", "/articles/MENTION", ""),
	row("POST /articles/{id}?do=save", analysts, "/articles/ARTICLE?do=save", "note=gizlinot"),
	row("POST /share", analysts, "/share", "watch=WATCHID&revoke=1", "/share", "watch=WATCHID"),
	row("GET /share", analysts, "/share?watch=WATCHID", ""),
	row("POST /except", analysts, "/except", "watch=TUNED&phrase=Turna+Köyü"),
	row("GET /feeds", analysts, "/feeds", ""),
	row("GET /feeds/{id}", analysts, "/feeds/FEEDID", ""),
	row("GET /outlets", analysts, "/outlets", ""),
	row("GET /gaps", analysts, "/gaps", "", "/gaps?province=Van&state=read", ""),
	row("GET /gaps/letter", analysts, "/gaps/letter?domain=SITE", ""),

	row("GET /customers", analysts, "/customers", ""),
	row("GET /customer", analysts, "/customer?name=CUSTOMER", ""),
	row("POST /customer?do=rule", analysts, "/customer?do=rule&name=CUSTOMER", "query=gizlisorgu&tag=etiket"),
	row("GET /customer?do=removerule", analysts, "/customer?do=removerule&name=CUSTOMER&id=PAGERULE", ""),
	row("POST /customer?do=removerule", analysts, "/customer?do=removerule&name=CUSTOMER&id=PAGERULE", ""),
	row("GET /rules", analysts, "/rules", ""),
	row("POST /rules?do=rule", analysts, "/rules?do=rule", "query=gizlisorgu&tag=ortak&customers=CUSTOMER"),
	row("GET /rules/{id}", analysts, "/rules/RULE", ""),
	row("POST /rules/{id}?do=share", analysts, "/rules/RULE?do=share", "customers=CUSTOMER"),
	row("GET /rules/{id}?do=remove", analysts, "/rules/RULE?do=remove", ""),
	row("POST /rules/{id}?do=remove", analysts, "/rules/RULE?do=remove", ""),
	row("GET /watches/{id}", analysts, "/watches/WATCHID", ""),
	row("POST /watches/{id}?do=preview", analysts, "/watches/WATCHID?do=preview", "query=başka"),
	row("POST /watches/{id}?do=query", analysts, "/watches/PAGEWATCH?do=query", "query=gizlisorgu"),
	row("POST /watches/{id}?do=rename", analysts, "/watches/WATCHID?do=rename", "new_name=WATCHNAME"),
	row("POST /watches/{id}?do=move", analysts, "/watches/WATCHID?do=move", "to=CUSTOMER"),
	row("POST /watches/{id}?do=article", analysts, "/watches/PAGEWATCH?do=article", "title=Elle&link=https://dergi.example/elle"),
	row("GET /watches/{id}?do=remove", analysts, "/watches/PAGEWATCH?do=remove", ""),
	row("POST /watches/{id}?do=remove", analysts, "/watches/PAGEWATCH?do=remove", ""),

	row("GET /alerts", analysts, "/alerts", ""),
	row("GET /alerts/new", analysts, "/alerts/new?customer=CUSTOMER", "").and(admins, "/alerts/new", ""),
	row("POST /alerts/new?do=save", analysts, "/alerts/new?do=save&customer=CUSTOMER", "watch=WATCHID&channel=email&target=form@example.com&per=event").
		and(admins, "/alerts/new?do=save", "channel=email&target=sistem@example.com"),
	row("GET /alerts/{id}", analysts, "/alerts/PAGEALERT", ""),
	row("POST /alerts/{id}?do=save", analysts, "/alerts/PAGEALERT?do=save", "channel=email&per=story"),
	row("POST /alerts/{id}?do=test", analysts, "/alerts/PAGEALERT?do=test", ""),
	row("POST /alerts/{id}?do=pause", analysts, "/alerts/PAGEALERT?do=pause", ""),
	row("POST /alerts/{id}?do=resume", analysts, "/alerts/PAGEALERT?do=resume", ""),
	row("GET /alerts/{id}?do=remove", analysts, "/alerts/PAGEALERT?do=remove", ""),
	row("POST /alerts/{id}?do=remove", analysts, "/alerts/PAGEALERT?do=remove", ""),
	row("GET /digests/new", analysts, "/digests/new?customer=CUSTOMER", ""),
	row("GET /digests/{id}", analysts, "/digests/DIGEST", ""),
	row("GET /digests/{id}?do=preview", analysts, "/digests/DIGEST?do=preview", ""),
	row("POST /digests/{id}?do=save", analysts, "/digests/DIGEST?do=save", "emails=ozet@kestane.example&at=07:00"),
	row("POST /digests/{id}?do=test", analysts, "/digests/DIGEST?do=test", ""),
	row("POST /digests/{id}?do=note", analysts, "/digests/DIGEST?do=note", "note=Günaydın"),
	row("POST /digests/{id}?do=sections", analysts, "/digests/DIGEST?do=sections", "place_WATCHID=1"),
	row("POST /digests/{id}?do=pause", analysts, "/digests/PAGEDIGEST?do=pause", ""),
	row("POST /digests/{id}?do=resume", analysts, "/digests/PAGEDIGEST?do=resume", ""),
	row("POST /digests/{id}?do=approve", analysts, "/digests/PAGEDIGEST?do=approve", ""),
	row("GET /digests/{id}?do=send", analysts, "/digests/DIGEST?do=send", ""),
	row("POST /digests/{id}?do=send", analysts, "/digests/PAGEDIGEST?do=send", ""),
	row("GET /digests/{id}?do=remove", analysts, "/digests/PAGEDIGEST?do=remove", ""),
	row("POST /digests/{id}?do=remove", analysts, "/digests/PAGEDIGEST?do=remove", ""),
	row("POST /digests/new?do=save", analysts, "/digests/new?do=save&customer=CUSTOMER", "emails=form@example.com"),

	row("GET /set-up", admins, "/set-up", ""),
	row("POST /set-up?do=preview", admins, "/set-up?do=preview", "customer=Poyraz&own=Poyraz"),
	row("POST /set-up?do=save", admins, "/set-up?do=save", "customer=Poyraz&own=Poyraz"),
	row("POST /customer?do=save", admins, "/customer?do=save&name=CUSTOMER", "new_name=CUSTOMER"),
	row("GET /customer?do=remove", admins, "/customer?do=remove&name=CUSTOMER", ""),
	row("POST /customer?do=remove", admins, "/customer?do=remove&name=Karayel", ""),
	row("GET /feeds/new", admins, "/feeds/new", ""),
	row("POST /feeds/new?do=add", admins, "/feeds/new?do=add", "url=FEEDURL"),
	row("POST /feeds/new?do=import", admins, "/feeds/new?do=import", webtest.Upload("FEEDURL")),
	row("POST /feeds?do=resume", admins, "/feeds?do=resume", ""),
	row("POST /feeds/{id}?do=pause", admins, "/feeds/PAGEFEED?do=pause", ""),
	row("POST /feeds/{id}?do=resume", admins, "/feeds/PAGEFEED?do=resume", ""),
	row("POST /feeds/{id}?do=poll", admins, "/feeds/PAGEFEED?do=poll", ""),
	row("GET /feeds/{id}?do=edit", admins, "/feeds/PAGEFEED?do=edit", ""),
	row("POST /feeds/{id}?do=edit", admins, "/feeds/PAGEFEED?do=edit", "tags=form"),
	row("POST /feeds/{id}?do=move", admins, "/feeds/PAGEFEED?do=move", "url=FEEDURL?form"),
	row("GET /feeds/{id}?do=remove", admins, "/feeds/PAGEFEED?do=remove", ""),
	row("POST /feeds/{id}?do=remove", admins, "/feeds/PAGEFEED?do=remove", ""),
	row("POST /feeds/new?do=press", admins, "/feeds/new?do=press", "kind=local&provinces="+blockedProvince),
	row("POST /gaps?do=look", admins, "/gaps?do=look&id=FEEDURL", ""),
	row("GET /gaps?do=remove", admins, "/gaps?do=remove&id=HOMEPAGE", ""),
	row("POST /gaps?do=remove", admins, "/gaps?do=remove&id=HOMEPAGE", ""),
	row("POST /outlets?do=add", admins, "/outlets?do=add", "domain=form.example&outlet_name=Form"),
	row("POST /outlets?do=import", admins, "/outlets?do=import", webtest.Upload("domain,name\nliste.example,Liste")),
	row("GET /outlet", admins, "/outlet?domain=form.example", ""),
	row("POST /outlet?do=save", admins, "/outlet?do=save&domain=form.example", "outlet_name=Yeni"),
	row("POST /outlet?do=merge", admins, "/outlet?do=merge&domain=form.example", "other=yan.example"),
	row("POST /outlet?do=unmerge", admins, "/outlet?do=unmerge&domain=form.example&id=yan.example", ""),
	row("GET /requests", admins, "/requests", ""),
	row("POST /requests?do=add", admins, "/requests?do=add", "site=form.example&wish=block"),
	row("GET /requests?do=lift", admins, "/requests?do=lift&id=block:form.example", ""),
	row("POST /requests?do=lift", admins, "/requests?do=lift&id=block:form.example", ""),
	row("GET /erasures", admins, "/erasures", ""),
	row("GET /erasures/{id}", admins, "/erasures/ERASURE", ""),
	row("POST /erasures?do=preview", admins, "/erasures?do=preview", "by=query&what=kestane"),
	row("POST /erasures?do=erase", admins, "/erasures?do=erase", "by=query&what=hiçyok"),
	row("GET /erasures?do=lift", admins, "/erasures?do=lift&id=PAGEERASURE", ""),
	row("POST /erasures?do=lift", admins, "/erasures?do=lift&id=PAGEERASURE", ""),
	row("GET /users", admins, "/users", ""),
	row("POST /users?do=add", admins, "/users?do=add", "new_email=form@example.com&role=analyst&all_customers=true"),
	row("GET /user", admins, "/user?email=form@example.com", ""),
	row("POST /user?do=save", admins, "/user?do=save&email=form@example.com", "role=admin"),
	row("GET /user?do=reset", admins, "/user?do=reset&email=form@example.com", ""),
	row("POST /user?do=reset", admins, "/user?do=reset&email=form@example.com", ""),
	row("GET /user?do=remove", admins, "/user?do=remove&email=form@example.com", ""),
	row("POST /user?do=remove", admins, "/user?do=remove&email=form@example.com", ""),
	row("GET /tokens", admins, "/tokens", ""),
	row("POST /tokens?do=add", admins, "/tokens?do=add", "new_name=form&role=admin"),
	row("GET /tokens?do=remove", admins, "/tokens?do=remove&id=form", ""),
	row("POST /tokens?do=remove", admins, "/tokens?do=remove&id=form", ""),
	row("GET /changes", admins, "/changes", ""),
	row("GET /system", admins, "/system", ""),
	row("GET /system?do=rotate", admins, "/system?do=rotate", ""),
	row("POST /system?do=rotate", admins, "/system?do=rotate", "now=true"),
	row("POST /system?do=agency", admins, "/system?do=agency", "agency_name=Örnek"),
	row("POST /system?do=settings", admins, "/system?do=settings", "timezone=Europe/Istanbul"),
	row("GET /metrics", admins, "/metrics", ""),
	row("POST /sign-out", anyone, "/sign-out", ""),
}

var apiRights = []rightsRow{
	row("GET /me", readers, "/me", ""),
	row("GET /mentions", readers, "/mentions", "", "/mentions?customer=CUSTOMER", "", "/mentions?watch=WATCHNAME", "", "/mentions?watch=WATCHID", "",
		"/mentions?outlet=SITE&period=7d", "", "/mentions?tag=kıyı", ""),
	row("GET /mentions/count", readers, "/mentions/count?customer=CUSTOMER", "", "/mentions/count?watch=WATCHID", ""),
	row("GET /mentions/export", readers, "/mentions/export", "", "/mentions/export?watch=WATCHID", ""),
	row("PATCH /mentions/{id}", analysts, "/mentions/MENTION", `{"tone": "positive"}`),
	row("PATCH /mentions", analysts, "/mentions", `{"events": ["EVENT"], "add_tags": ["etiket"]}`),
	row("POST /mentions", analysts, "/mentions", `{"watch": "WATCHID", "title": "Elle", "link": "https://dergi.example/elle"}`),
	row("GET /mentions/hidden", analysts, "/mentions/hidden", "", "/mentions/hidden?watch=TUNED", ""),
	row("GET /coverage", readers, "/coverage", "", "/coverage?customer=CUSTOMER", "", "/coverage?watch=WATCHID", "", "/coverage?search=kestane", "",
		"/coverage?in_headline=false", "").and(analysts, "/coverage?concerns=true", ""),
	row("GET /coverage/export", readers, "/coverage/export", "", "/coverage/export?watch=WATCHID", ""),
	row("GET /coverage/{id}", readers, "/coverage/ARTICLE", "", "/coverage/MENTION", ""),
	row("PATCH /coverage/{id}", analysts, "/coverage/ARTICLE", `{"marked": true}`),
	row("GET /rules", analysts, "/rules", "", "/rules?customer=CUSTOMER", ""),
	row("POST /rules", analysts, "/rules", `{"customer": "CUSTOMER", "query": "gizlisorgu", "hide": true}`),
	row("POST /rules/{id}/share", analysts, "/rules/RULE/share", `{"customers": ["CUSTOMER"]}`),
	row("DELETE /rules/{id}", analysts, "/rules/RULE", ""),
	row("GET /events", readers, "/events", "", "/events?customer=CUSTOMER", "", "/events?watch=WATCHID", ""),
	row("GET /events/{id}", readers, "/events/EVENT", ""),
	row("POST /events/merge", analysts, "/events/merge", `{"events": ["EVENT", "THIRDEVENT"]}`),
	row("POST /mentions/{id}/detach", analysts, "/mentions/THIRDMENTION/detach", ""),
	row("POST /events/undo", analysts, "/events/undo", `{"undo": UNDO}`),

	row("GET /report", readers, "/report?customer=CUSTOMER", ""),
	row("GET /report/export", readers, "/report/export?customer=CUSTOMER", ""),

	row("GET /watches", readers, "/watches", "", "/watches?customer=CUSTOMER", ""),
	row("GET /watches/{watch}", readers, "/watches/WATCHID", "", "/watches/WATCHNAME", "", "/watches/WATCHNAME?customer=CUSTOMER", ""),
	row("POST /watches", analysts, "/watches", `{"name": "yeni", "query": "yeni", "customer": "CUSTOMER"}`),
	row("POST /watches/preview", analysts, "/watches/preview", `{"query": "lodos"}`),
	row("POST /watches/import", analysts, "/watches/import", "customer,name,query\nCUSTOMER,listeden,listeden"),
	row("PATCH /watches/{watch}", analysts, "/watches/WATCHID", `{"followed_only": false}`),
	row("POST /watches/{watch}/preview", analysts, "/watches/WATCHID/preview", `{"query": "başka"}`),
	row("GET /watches/{watch}/proposals", analysts, "/watches/TUNED/proposals", ""),
	row("POST /watches/{watch}/proposals", analysts, "/watches/TUNED/proposals", `{"phrase": "Turna Vadisi"}`),
	row("POST /watches/{watch}/proposals/decline", analysts, "/watches/TUNED/proposals/decline", `{"phrase": "Turna Gölü"}`),
	row("POST /watches/{watch}/rename", analysts, "/watches/WATCHID/rename", `{"name": "WATCHNAME"}`),
	row("POST /watches/{watch}/move", analysts, "/watches/WATCHID/move", `{"to": "CUSTOMER"}`),
	row("PUT /watches/{watch}/feed", analysts, "/watches/WATCHID/feed", ""),
	row("DELETE /watches/{watch}/feed", analysts, "/watches/WATCHID/feed", ""),

	row("GET /alerts", analysts, "/alerts", ""),
	row("POST /alerts", analysts, "/alerts", `{"watch": "WATCHID", "channel": "email", "target": "yeni@example.com"}`).
		and(admins, "/alerts", `{"system": true, "channel": "email", "target": "nobetci@example.com"}`),
	row("PATCH /alerts/{id}", analysts, "/alerts/ALERT", `{"per": "event", "outlets": 3, "spike": "high"}`),
	row("POST /alerts/{id}/test", analysts, "/alerts/ALERT/test", ""),
	row("POST /alerts/{id}/pause", analysts, "/alerts/ALERT/pause", ""),
	row("POST /alerts/{id}/resume", analysts, "/alerts/ALERT/resume", ""),
	row("DELETE /alerts/{id}", analysts, "/alerts/ALERT", ""),
	row("GET /digests", analysts, "/digests", ""),
	row("PATCH /digests/{id}", analysts, "/digests/DIGEST", `{"at": "09:00"}`),
	row("GET /digests/{id}/preview", analysts, "/digests/DIGEST/preview", ""),
	row("POST /digests/{id}/test", analysts, "/digests/DIGEST/test?to=deneme@example.com", ""),
	row("POST /digests/{id}/pause", analysts, "/digests/DIGEST/pause", ""),
	row("POST /digests/{id}/resume", analysts, "/digests/DIGEST/resume", ""),
	row("POST /digests/{id}/approve", analysts, "/digests/DIGEST/approve", ""),
	row("POST /digests/{id}/send", analysts, "/digests/DIGEST/send", ""),
	row("DELETE /digests/{id}", analysts, "/digests/DIGEST", ""),
	row("POST /digests", analysts, "/digests", `{"customer": "CUSTOMER", "emails": ["yeni@example.com"]}`),

	row("GET /customers", analysts, "/customers", ""),
	row("GET /desk", analysts, "/desk", ""),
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
	row("GET /press", analysts, "/press?province=Van", ""),
	row("POST /press/add", admins, "/press/add?kind=local&province="+blockedProvince, ""),
	row("POST /press/import", admins, "/press/import", "domain,home,feed\nSITE,FEEDURL,FEEDURL"),
	row("GET /press/gaps", analysts, "/press/gaps", ""),
	row("GET /keys", admins, "/keys", ""),
	row("POST /keys/rotate", admins, "/keys/rotate", ""),
	row("GET /outlets", analysts, "/outlets", ""),
	row("PATCH /outlets/{domain}", admins, "/outlets/ege.example", `{"reach": 1000}`),
	row("POST /outlets/import", admins, "/outlets/import", "domain,name\nege.example,Ege"),
	row("PUT /outlets/{domain}/merge", admins, "/outlets/egespor.example/merge", `{"into": "ege.example"}`),
	row("DELETE /outlets/{domain}/merge", admins, "/outlets/egespor.example/merge", ""),

	row("GET /users", admins, "/users", ""),
	row("POST /users", admins, "/users", `{"email": "yeni@example.com", "role": "analyst", "all_customers": true}`),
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
	row("GET /erasures", admins, "/erasures", ""),
	row("GET /erasures/log", admins, "/erasures/log", ""),
	row("GET /erasures/log/{id}", admins, "/erasures/log/ERASURE", ""),
	row("DELETE /erasures/{id}", admins, "/erasures/ERASURE", ""),
	row("DELETE /feeds", admins, "/feeds?url=FEEDURL?yeni", ""),
	row("DELETE /watches/{watch}", analysts, "/watches/WATCHID", ""),
}
