package simulator

import (
	"fmt"
	"time"
)

// DemoRelease is an invented press release. Its first line is its headline.
const DemoRelease = `Lodos Havayolları filosuna 12 yeni nesil uçak katıyor
Lodos Havayolları, yakıt tüketimini yüzde 20 azaltan 12 yeni nesil uçak için sipariş anlaşması imzaladı. İlk uçak nisan ayında teslim alınacak.
Yatırım kapsamında 400 pilot ve kabin görevlisi işe alınacak.`

// Pickups have the release's own words in the first three, and other words in the rest.
var Pickups = []Report{
	{
		"Lodos Havayolları filosuna 12 yeni nesil uçak katıyor",
		"Lodos Havayolları, yakıt tüketimini yüzde 20 azaltan 12 yeni nesil uçak için sipariş anlaşması imzaladı.",
	},
	{
		"Lodos Havayolları'ndan 12 uçaklık sipariş",
		"Lodos Havayolları, yakıt tüketimini yüzde 20 azaltan 12 yeni nesil uçak için sipariş anlaşması imzaladı. İlk uçak nisan ayında teslim alınacak.",
	},
	{
		"Lodos Havayolları filosuna 12 yeni nesil uçak katıyor",
		"Lodos Havayolları, yakıt tüketimini yüzde 20 azaltan 12 yeni nesil uçak için sipariş anlaşması imzaladı. İlk uçak nisan ayında teslim alınacak.",
	},
	{"Lodos Havayolları 12 yeni uçak sipariş etti", "Filosunu büyüten şirket, yeni nesil uçaklar için 400 pilot ve kabin görevlisini işe alacak."},
	{"Lodos Havayolları filosu 12 uçakla büyüyor", "Sipariş edilen yeni nesil uçakların ilki nisanda teslim edilecek, yakıttan yüzde 20 tasarruf sağlanacak."},
}

// ReleaseAge is how long before the demo's start the release went out, and EmbargoAge how long before it the embargo ended.
const ReleaseAge, EmbargoAge = 3 * time.Hour, 2 * time.Hour

// stageRelease has the first outlet break the embargo.
func stageRelease(server *Server, outlets []Outlet) {
	for i, place := range []int{2, 3, 6, 0, 7} { // of demoOutlets
		link := server.NamedURL(outlets[place].host, fmt.Sprint("/haber?bulten=", i+1))
		published := time.Now().Add(-EmbargoAge + time.Duration(25*i-20)*time.Minute)
		outlets[place].feed.Publish(Item{ID: link, Link: link, Title: Pickups[i].Title, Summary: Pickups[i].Summary, Published: published})
	}
}
