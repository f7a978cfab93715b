package extract

import "errors"

// The reasons for not reading a file. Each names the cause and what to ask for.
var (
	errEmpty     = errors.New("the file is empty; ask the student to send it again")
	errNoText    = errors.New("the document is empty: it has no text; ask the student for the right file")
	errAllHidden = errors.New("all the text in the document is hidden (white, tiny or off the page); ask the student for a readable copy")
	errPassword  = errors.New("the file is protected by a password; ask the student for a copy without one")
	errDamaged   = errors.New("the file is damaged or incomplete; ask the student to send it again")
	errNotText   = errors.New("the file is damaged or in an unsupported format or text encoding; ask the student for a PDF, a DOCX or UTF-8 text")

	errNeedsOCR   = errors.New("the pages are pictures without text; install Tesseract (tesseract-ocr and tesseract-ocr-por) to read scans, or ask the student for the original document")
	errIllegible  = errors.New("the pages are pictures in which no printed text could be recognized; ask the student for the original document")
	errScrambled  = errors.New("the fonts of this PDF do not say which letters they draw; install Tesseract (tesseract-ocr and tesseract-ocr-por) to read its pages as pictures, or ask the student for the original document")
	errDynamicPDF = errors.New("this PDF is a form or portfolio that only Adobe Reader shows; ask the student to print it to an ordinary PDF")

	errApple       = errors.New("files from Apple Pages, Keynote and Numbers are not supported; ask the student to export it as PDF or DOCX")
	errShortcut    = errors.New("the file is only a shortcut to a document in Google Docs or elsewhere online; ask the student to download the document as PDF or DOCX")
	errSpreadsheet = errors.New("spreadsheets are not supported; ask the student for a PDF or DOCX")
	errOldOffice   = errors.New("this old Office format is not supported; ask the student to save it as PDF, DOCX or PPTX")
	errEmbedded    = errors.New("the text is in another file inside this one; ask the student to open it in Word and save it again")
	errMedia       = errors.New("the file is sound, video or a kind of picture that is not supported; ask the student for a PDF or DOCX")
	errMIME        = errors.New("the file is an e-mail or a saved web page (.eml, .mht); ask the student to save the attachment or the text as a document and hand that in")
	errUnsupported = errors.New("this kind of file is not supported; ask the student for a PDF or DOCX")
	errArchive     = errors.New("the file is an archive that cannot be opened here (RAR, 7z, tar, or a zip under another name); unpack it, or ask the student for a .zip or the documents themselves")

	errTooLarge    = errors.New("the file is larger than the limit of 512 MB; ask the student for a smaller copy")
	errTooLong     = errors.New("the document is longer than the limit of 10,000 pages or 64 MB of text; ask the student to send it in parts")
	errBomb        = errors.New("the file unpacks to a size too large for any real document (a decompression bomb); ask the student for a PDF or DOCX saved afresh")
	errTooDeep     = errors.New("the contents of the file are nested too deeply; ask the student for a PDF or DOCX saved afresh")
	errTooSlow     = errors.New("reading the file took too long, so it may be damaged; ask the student for a copy saved afresh")
	errCrashed     = errors.New("the file is damaged or needs too much memory to read; ask the student for a copy saved afresh")
	errTooMany     = errors.New("the archive holds more than the limit of 100,000 files; split it into smaller ones")
	errUnsafeName  = errors.New("the file has an unsafe name that points outside its archive; ask the student to send it again")
	errCompression = errors.New("the archive uses an unsupported kind of compression; unpack it and check the folder")
	errBadArchive  = errors.New("the archive is damaged or incomplete; download it again, or ask the student to send it again")
	errNoFiles     = errors.New("the submission is empty: it holds no document; ask the student to send it again")
	errNotAFile    = errors.New("this is not an ordinary file; save the document to disk and check that")
)
