package config

// Settings holds every setting, each at its default unless the user has set it.
type Settings struct {
	Name     string // how this user appears to colleagues
	Language string // "", "en" or "pt-BR"
	Theme    string // "", "light" or "dark"

	Algorithm       string
	MinWords        int
	HapaxCandidates bool
	RetentionDays   int

	Listen   string // a multiaddr, or "" for every address on a port chosen once
	Announce []string
	LAN      bool
	Capacity string // "laptop" or "server"

	QuotaMB        int
	WatchFolder    string
	WatchKey       string
	WatchCommunity string

	Providers    []string
	SearxngURL   string
	SearxngRate  float64
	AllowHosts   []string
	Contact      string
	PhraseLength int
	Strategy     string
	BraveKey     string
	OpenAlexKey  string

	Helper         bool
	HelperDailyCap int
}

// setting describes one key. Its parse function checks a value and puts it in its field.
type setting struct {
	key, initial, about string
	parse               func(string) error
	secret              bool
}

func (s *Settings) table() []setting {
	return []setting{
		{"user.name", "", "how you appear to colleagues", text(&s.Name), false},
		{"ui.language", "", "en or pt-BR; empty follows the system", oneOf(&s.Language, "", "en", "pt-BR"), false},
		{"ui.theme", "", "light or dark; empty follows the system", oneOf(&s.Theme, "", "light", "dark"), false},
		{"check.algorithm", "default", "default, sim or hapax", oneOf(&s.Algorithm, "default", "sim", "hapax"), false},
		{"check.min_words", "0", "the shortest match, in words; 0 leaves it to the algorithm", whole(&s.MinWords, 0, 10_000), false},
		{"check.hapax_candidates", "false", "find candidates by hapaxes alone", truth(&s.HapaxCandidates), false},
		{"history.retention_days", "0", "erase checks older than this; 0 keeps them", whole(&s.RetentionDays, 0, 36_500), false},
		{"network.listen", "", "the multiaddr to listen on; empty for every address", address(&s.Listen), false},
		{"network.announce", "", "further multiaddrs at which colleagues reach this machine, comma-separated", addresses(&s.Announce), false},
		{"network.lan", "true", "find colleagues on the local network and map a port on its router", truth(&s.LAN), false},
		{"network.capacity", "laptop", "laptop or server: how much this peer is asked to hold", oneOf(&s.Capacity, "laptop", "server"), false},
		{"node.quota_mb", "4096", "disk space for what is kept on behalf of other members", whole(&s.QuotaMB, 1, 1<<30), false},
		{"node.watch_folder", "", "a folder whose documents serve publishes", folder(&s.WatchFolder), false},
		{"node.watch_key", "", "the key to publish them under", text(&s.WatchKey), false},
		{"node.watch_community", "", "the community to publish them in, where the home has several", text(&s.WatchCommunity), false},
		{"web.providers", "wikipedia,europepmc,openalex", "search providers, comma-separated", list(&s.Providers), false},
		{"web.searxng.url", "", "the address of your SearXNG server", webAddress(&s.SearxngURL), false},
		{"web.searxng.rate", "1", "queries a second sent to it", positive(&s.SearxngRate), false},
		{"web.allow_hosts", "", "private hosts whose pages may be fetched, comma-separated", list(&s.AllowHosts), false},
		{"web.contact", "", "your e-mail address, which Wikipedia asks for at its higher rate", text(&s.Contact), false},
		{"web.phrase_length", "15", "words in a searched phrase", whole(&s.PhraseLength, 4, 32), false},
		{"web.strategy", "default", "how phrases are chosen", oneOf(&s.Strategy,
			"default", "exhaustive", "first-words", "rare-words", "frequent-words", "readability"), false},
		{"web.brave.key", "", "your Brave Search key", text(&s.BraveKey), true},
		{"web.openalex.key", "", "your OpenAlex key", text(&s.OpenAlexKey), true},
		{"helper.enabled", "false", "search the web for colleagues while idle", truth(&s.Helper), false},
		{"helper.daily_cap", "1000", "the most queries a day made for colleagues", whole(&s.HelperDailyCap, 0, 1<<30), false},
	}
}
