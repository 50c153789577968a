package web

// reportInTurkish translates what stands around a report, which has its own Turkish, and a customer's totals.
var reportInTurkish = map[string]string{
	"Report":                 "Rapor",
	"Share of voice":         "Ses payı",
	"Hide in all watches":    "Tüm takiplerde gizle",
	"Restore in all watches": "Tüm takiplerde geri getir",

	"a report's format is html or xlsx": "raporun biçimi html ya da xlsx olur",

	"Share of voice needs a watch for the customer’s own name, and one for a competitor.": "Ses payı için müşterinin kendi adına bir takip, bir de rakip takibi gerekir.",
}
