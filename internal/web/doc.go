// Package web searches the web for the sources of a class's texts, alone or with helpers.
//
// A Plan holds the queries and sends nothing. Search.Run carries a plan out: each provider
// has a lane of tasks, one a query; each page that an answer names is read once and compared
// with every text. Helpers lease parts of a lane. What they report is only a lead: a page counts
// once the owner's own query has returned it, and a "nothing" stands once the helper has gone
// on to answer a query whose result the owner knows. docs/web.md has the whole account.
package web
