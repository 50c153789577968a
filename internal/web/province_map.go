package web

import (
	"cmp"
	"strconv"
	"strings"

	"medya/internal/model"
)

// provinceRows lay the provinces out roughly as they lie, by their plate numbers.
var provinceRows = []string{
	"22 39  .  .  . 67 74 37 57",
	" . 59 34 41 81 14 78 18 19 55 52 28 61 53 08 75",
	"17 16 77 11 54 06 71 66 05 60 58 29 69 25 36 76",
	"10 45 43 26 03 68 40 50 38 44 24 62 12 49 04",
	"35 09 64 32 42 70 51 01 46 02 23 21 72 13 65",
	"48 20 15 07  .  . 33 80 27 63  . 47 56 73 30",
	" .  .  .  .  .  .  . 31 79",
}

var shortProvinces = map[string]string{"Afyonkarahisar": "Afyon", "Kahramanmaraş": "K.maraş"}

// tile is a province on the map. Class gives its colour.
type tile struct {
	X, Y                     int
	Label, Figure, Title, To string
	Class                    string
	IsCurrent                bool
}

// provinceMap gives all 81 tiles, each as describe fills it in.
func provinceMap(describe func(province string, t *tile)) (tiles []tile) {
	const width, height = 72, 54 // as the template's viewBox has them
	provinces := model.Provinces()
	for y, row := range provinceRows {
		for x, plate := range strings.Fields(row) {
			if number, err := strconv.Atoi(plate); err == nil {
				name := provinces[number-1]
				t := tile{X: x * width, Y: y * height, Label: cmp.Or(shortProvinces[name], name), Title: name, Class: "rest"}
				describe(name, &t)
				tiles = append(tiles, t)
			}
		}
	}
	return tiles
}
