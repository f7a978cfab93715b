// Package similarity finds the passages that two texts share, word for word or reworded,
// in Portuguese and English. It does no I/O.
//
// A [Lexicon] parses strings into [Text] values. [Align] compares two of them, and
// [MatchingWords] shows why one of its passages matched. To learn which texts are worth
// aligning, use [Retrieve] against an index of fingerprints; [AlignBatch] does both for a class.
// [Text.Without] leaves parts of a text out, and a [Background] says which terms are ordinary.
//
// Offsets count bytes, and ends are exclusive.
package similarity
