package report

import (
	"fmt"

	"github.com/xuri/excelize/v2"
)

// The charts stand beside the summary's tables, one below the other.
const (
	chartColumn, chartRows  = 8, 16
	chartWidth, chartHeight = 640, 270
)

// cells refers to some rows of a column, counted from the header.
func (p place) cells(column, first, last int) string {
	letter, _ := excelize.ColumnNumberToName(column)
	return fmt.Sprintf("'%s'!$%s$%d:$%s$%d", p.sheet, letter, p.header+first, letter, p.header+last)
}

// series charts a column against the first.
func (p place) series(column int, colour string) excelize.ChartSeries {
	return excelize.ChartSeries{Name: p.cells(column, 0, 0), Categories: p.cells(1, 1, p.rows), Values: p.cells(column, 1, p.rows), Fill: solid(colour)}
}

// addCharts writes the timelines to a sheet of their own, from which the charts read them.
func (s *sheet) addCharts(voices place, timelines *sheet) {
	var charts []excelize.Chart
	if s.shows(OverTime) {
		charts = append(charts, timelines.chartOf(s.articlesOverTime()))
	}
	if voices.rows > 0 {
		charts = append(charts, s.chartOfShares(voices), timelines.chartOf(s.voicesOverTime()))
	}
	for i, chart := range charts {
		if len(chart.Series) == 0 { // all was hidden while the report was read
			continue
		}
		chart.Dimension, chart.GapWidth = excelize.ChartDimension{Width: chartWidth, Height: chartHeight}, new(uint(40))
		chart.VaryColors, chart.Format.PrintObject = new(false), new(true)
		chart.XAxis.Font.Color, chart.YAxis.Font.Color = "5C6974", "5C6974"
		s.check(s.file.AddChart(s.name, at(chartColumn, 2+i*chartRows), &chart))
	}
}

func chartTitle(text string) excelize.ChartTitle {
	return excelize.ChartTitle{Paragraph: []excelize.RichTextRun{{Text: text, Font: &excelize.Font{Bold: true, Size: 12, Color: "17222B"}}}}
}

func (s *sheet) chartOf(over stack) excelize.Chart {
	t := newTable(over.Title, s.Say("From"))
	for _, one := range over.Series {
		t.Columns = append(t.Columns, column{Name: one.Name, IsNumber: true})
	}
	for step := range s.Timeline.Starts {
		cells := []cell{{Text: s.step(s.Timeline, step)}}
		for _, one := range over.Series {
			cells = append(cells, s.countCell(one.counts[step]))
		}
		t.add(nil, cells...)
	}
	chart := excelize.Chart{Type: excelize.ColStacked, Title: chartTitle(over.Title), YAxis: excelize.ChartAxis{MajorGridLines: true}}
	chart.XAxis.Alignment.TextRotation = -45 // level labels would be broken across lines
	if over.ofShares {
		chart.Type, chart.YAxis.NumFmt.CustomNumFmt = excelize.ColPercentStacked, s.WithPercentSign("0")
		t.Title += " · " + s.Say("Articles")
	}
	written := s.add(t)
	for i, one := range over.Series {
		chart.Series = append(chart.Series, written.series(2+i, one.Colour))
	}
	return chart
}

func (s *sheet) chartOfShares(voices place) excelize.Chart {
	const shareColumn = 3
	return excelize.Chart{
		Type: excelize.Bar, Title: chartTitle(s.Say("Share of voice")), Series: []excelize.ChartSeries{voices.series(shareColumn, s.agency.Fill())},
		Legend: excelize.ChartLegend{Position: "none"}, XAxis: excelize.ChartAxis{ReverseOrder: true}, YAxis: excelize.ChartAxis{None: true, Minimum: new(0.0)},
		PlotArea: excelize.ChartPlotArea{ShowVal: true, NumFmt: excelize.ChartNumFmt{CustomNumFmt: s.WithPercentSign("0.0")}},
	}
}
