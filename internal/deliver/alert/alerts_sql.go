package alert

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"medya/internal/caller"
	"medya/internal/customer"
	"medya/internal/db"
	"medya/internal/deliver"
	"medya/internal/deliver/channel"
	"medya/internal/model"
)

// sendingAlerts are the alerts that exist, with their watch and their customer. A pause that goes on has its end in the far future.
const sendingAlerts = `(
	SELECT x.* EXCEPT customer_id, x.owner AS customer_id, if(label = '', x.owner, label) AS customer, customer_pauses, timezone,
		toBool(x.paused OR customer_paused) AS held,
		if(held, toDateTime64('2200-01-01', 3, 'UTC'), greatest(x.added_at, x.resumed_at, customer_resumed)) AS sends_from
	FROM (
		SELECT stored.*, watch, if(watch_id = 0, customer_id, watch_owner) AS owner
		FROM medya_data.alerts AS stored FINAL
		LEFT JOIN (
			SELECT id AS watch_key, name AS watch, customer AS watch_owner FROM medya_data.watches FINAL WHERE NOT removed
		) AS w ON watch_key = watch_id
		WHERE NOT removed AND watch_key = watch_id AND (dossier = 0 OR dossier IN (SELECT id FROM medya_data.dossiers FINAL WHERE NOT removed))
	) AS x
	LEFT JOIN (
		SELECT name, label, timezone, paused AS customer_paused, resumed_at AS customer_resumed, pauses AS customer_pauses
		FROM medya_data.customers FINAL
	) AS c ON c.name = x.owner)`

// wasListening says that at a time one of the sendingAlerts, called a, existed and was not paused.
func wasListening(at string) string {
	return fmt.Sprintf(`%[1]s >= a.added_at
		AND arrayCount(edge -> edge <= %[1]s, a.pauses) %% 2 = 0
		AND arrayCount(edge -> edge <= %[1]s, a.customer_pauses) %% 2 = 0`, at)
}

// ReadAlerts lists the alerts, or the one with an ID that is not 0. Removing a watch ends its alerts.
func ReadAlerts(ctx context.Context, conn *db.DB, id model.SenderID) ([]Alert, error) {
	alerts, err := db.AllAs[alertRow](ctx, conn, `
		SELECT x.id AS id, watch_id, customer_id, customer, watch, role, channel, target, secret, per_story, per, outlets, spike, kind, concerns, dossier,
			quiet, let_through, timezone, added_at, language, paused, resumed_at, pauses, held, off, sends_from, x.version AS version, `+deliver.StatusColumns+`
		FROM `+sendingAlerts+` AS x
		LEFT JOIN (
			SELECT sender AS off_sender, why AS off
			FROM medya_data.switched_off FINAL
		) AS o ON off_sender = x.id `+deliver.WithStatus+`
		WHERE $1 = 0 OR x.id = $1
		ORDER BY customer, watch, added_at`, uint64(id))
	for i := range alerts {
		alerts[i].Language = cmp.Or(alerts[i].Language, alerts[i].UsualLanguage())
		alerts[i].LastSent, alerts[i].OwedSince = db.TimeOrZero(alerts[i].LastSent), db.TimeOrZero(alerts[i].OwedSince)
		if alerts[i].startCode != "" {
			alerts[i].Off = deliver.Unconnected
		}
	}
	if err != nil || len(alerts) == 0 {
		return nil, err
	}
	return alerts, describe(ctx, conn, alerts)
}

// describe gives alerts their watches and their peers, and switches off those that would tell a client of an internal watch or a concern.
func describe(ctx context.Context, conn *db.DB, alerts []Alert) error {
	directory, err := customer.ReadDirectory(ctx, conn)
	if err := cmp.Or(err, nameDossiers(ctx, conn, alerts), giveZones(ctx, conn, alerts)); err != nil {
		return err
	}
	for i, a := range alerts {
		if a.WatchID != 0 {
			alerts[i].watches = []customer.Watch{directory.Watch(a.WatchID)}
		} else {
			alerts[i].watches = slices.DeleteFunc(directory.OfCustomer(a.CustomerID), func(w customer.Watch) bool { return !a.covers(w) })
		}
	}
	if !slices.ContainsFunc(alerts, func(a Alert) bool { return a.reader() != uint64(a.ID) }) {
		return keepFromClients(ctx, conn, alerts)
	}
	all, err := db.AllAs[alertRow](ctx, conn, "SELECT id, watch_id, customer_id, channel, target, concerns FROM medya_data.alerts FINAL WHERE NOT removed")
	ofReader := map[uint64][]model.SenderID{}
	for _, a := range all {
		if a.WatchID != 0 {
			a.CustomerID = directory.Watch(a.WatchID).CustomerID
		}
		ofReader[a.reader()] = append(ofReader[a.reader()], a.ID)
	}
	for i, a := range alerts {
		alerts[i].peers = slices.DeleteFunc(slices.Clone(ofReader[a.reader()]), func(id model.SenderID) bool { return id == a.ID })
	}
	return cmp.Or(err, keepFromClients(ctx, conn, alerts))
}

func keepFromClients(ctx context.Context, conn *db.DB, alerts []Alert) error {
	if !slices.ContainsFunc(alerts, Alert.isForAgencyAlone) {
		return nil
	}
	clients, err := db.Column[string](ctx, conn, "SELECT email AS value FROM medya_data.users FINAL WHERE role = ? AND NOT removed", caller.Client)
	for i, a := range alerts {
		if a.isForAgencyAlone() && a.Traits().IsMail && channel.HasMailbox(clients, a.Target) {
			alerts[i].Off = cmp.Or(a.Off, deliver.Internal)
		}
	}
	return err
}

// RemoveAlertsOf removes all of a customer's.
func RemoveAlertsOf(ctx context.Context, conn *db.DB, customerID string) error {
	alerts, err := ReadAlerts(ctx, conn, 0)
	alerts = slices.DeleteFunc(alerts, func(a Alert) bool { return a.CustomerID != customerID })
	for i := range alerts {
		alerts[i].Removed = true
	}
	return cmp.Or(err, SaveAlerts(ctx, conn, alerts...))
}

// hasAlerts costs a twentieth of what ReadAlerts does.
func hasAlerts(ctx context.Context, conn *db.DB) (bool, error) {
	n, err := conn.Count(ctx, "medya_data.alerts FINAL WHERE NOT removed")
	return n > 0, err
}

// hasEscalatingAlerts is false if no alert asks for events or spikes. It costs as little.
func hasEscalatingAlerts(ctx context.Context, conn *db.DB) (bool, error) {
	kinds, err := db.AllAs[alertRow](ctx, conn, "SELECT DISTINCT per, outlets, spike, concerns, dossier FROM medya_data.alerts FINAL WHERE NOT removed")
	return slices.ContainsFunc(kinds, func(a Alert) bool { return a.Trigger().Escalates() }), err
}

// SaveAlerts stores new, changed or removed alerts.
func SaveAlerts(ctx context.Context, conn *db.DB, alerts ...Alert) error {
	for i := range alerts {
		alerts[i].Version = db.NextVersion(alerts[i].Version)
	}
	return db.InsertAs(ctx, conn, "alerts", newAlertRow, alerts...)
}
