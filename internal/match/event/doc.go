// Package event gathers the reports of one occurrence, in any newsroom's words.
//
//  1. Title and summary become up to 48 words, cut to five letters and hashed. Each is weighted by TF-IDF over the [Window], and
//     more in the title. A word counts once for an event, so that wide coverage does not make it look common.
//  2. The item's 16 weightiest words lead to the latest 24 items that have each, and those to at most 10 events.
//  3. The item is compared with the latest 16 members of each. A logistic formula gives the chance that two report one occurrence.
//  4. It joins the event for which the chances most exceed 0.39 in sum, or begins a new one. A copy stays with its story.
//
// The chance rises with shared words and names, with a rare number, and with one name in two forms. It falls with the hours
// between the two, with differing figures, if one outlet wrote both, and if the item resembles many events. It is next to none
// if they name different places, dates, companies or subjects, and none for an official notice or under three shared words.
//
// Each decision is an [Outline], and the word statistics are counted from those alone.
package event
