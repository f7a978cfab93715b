package library

import (
	"cmp"
	"context"
	"database/sql"
	"slices"

	"github.com/peerdetect/peerdetect/internal/person"
)

// An Edit gives documents new labels. One that is nil stays as it is.
type Edit struct{ Title, Author, Class, Date *string }

// EditDocuments relabels documents, all or none. A new author's names, between semicolons, become
// the document's people; one who was among them keeps their account.
func (l *Library) EditDocuments(ctx context.Context, ids []string, edit Edit) error {
	return l.write(ctx, func(tx *sql.Tx) error {
		if edit.Author != nil {
			if err := replacePeople(ctx, tx, ids, *edit.Author); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, `UPDATE documents SET title = coalesce(?2, title), author = coalesce(?3, author), class = coalesce(?4, class),
			date = coalesce(?5, date) WHERE id IN (SELECT value FROM json_each(?1))`, jsonList(ids), edit.Title, edit.Author, edit.Class, edit.Date)
		return err
	})
}

func replacePeople(ctx context.Context, tx *sql.Tx, ids []string, author string) error {
	docs, err := selectAll(ctx, tx, scanDocument, selectDocuments+"WHERE d.id IN (SELECT value FROM json_each(?)) AND d.author != ?", jsonList(ids), author)
	if err != nil {
		return err
	}
	for _, d := range docs {
		people := person.Listed(author)
		for i, p := range people {
			if known := slices.IndexFunc(d.People, func(old person.Person) bool { return person.Fold(old.Name) == person.Fold(p.Name) }); known >= 0 {
				people[i].System, people[i].Account = d.People[known].System, d.People[known].Account
			}
		}
		_, err := tx.ExecContext(ctx, "DELETE FROM document_people WHERE document = ?", d.ID)
		if err = cmp.Or(err, addPeople(ctx, tx, d.ID, people)); err != nil {
			return err
		}
	}
	_, err = tx.ExecContext(ctx, "DELETE FROM people WHERE id NOT IN (SELECT person FROM document_people)")
	return err
}
