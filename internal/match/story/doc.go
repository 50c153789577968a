// Package story tells copies of one report from different reports.
//
// An item's [Fingerprint] has the hashes of its words, without labels, datelines and suffixes after an apostrophe, cut to six
// letters. Words that carry a fact are marked: names, numbers, days, outcomes and negations. An official notice is titled after
// the office that issued it, so only its summary counts.
//
// Two texts contradict each other when each has a fact of one kind that the other lacks, as Konya against Sivas. A fact on one
// side only is a detail left out. Items stay apart if their titles contradict, if only one is negated, or if two names or
// numbers change places. Otherwise the Dice coefficient of the titles decides, with a lower bar where the summaries agree.
//
// Only items that share a band are compared. A band hashes four of the title's six lowest hashes, or the summary's first six
// words. One changed word always leaves a shared band, and two in a title of ten do so 73% of the time. Among 500,000 items,
// an item meets about 17 others by chance.
package story
