package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/gofrs/flock"
)

// ErrBadSetting marks an unknown key or a value that its key does not take.
var ErrBadSetting = errors.New("bad setting")

// values is the content of the settings file and of the secrets file: one JSON object of
// key to value as typed. Keys that this version does not know are kept.
type values map[string]string

// Entry is one setting as `config list` shows it.
type Entry struct {
	Key   string `json:"key"`
	Value string `json:"value"` // a secret that is set shows as "(set)"
	About string `json:"about"`
}

// Settings reads the settings as they are now.
func (h Home) Settings() (Settings, error) {
	stored, err := h.readAll()
	if err != nil {
		return Settings{}, err
	}
	var s Settings
	for _, one := range s.table() {
		if err := one.parse(one.valueIn(stored)); err != nil {
			return Settings{}, fmt.Errorf("the stored setting %s is wrong: %w", one.key, err)
		}
	}
	return s, nil
}

// List returns every setting, with secrets hidden.
func (h Home) List() ([]Entry, error) {
	stored, err := h.readAll()
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for _, one := range new(Settings).table() {
		value := one.valueIn(stored)
		if one.secret && value != "" {
			value = "(set)"
		}
		entries = append(entries, Entry{Key: one.key, Value: value, About: one.about})
	}
	return entries, nil
}

// Get returns one setting's value.
func (h Home) Get(key string) (string, error) {
	one, err := lookUp(key)
	if err != nil {
		return "", err
	}
	stored, err := h.readAll()
	return one.valueIn(stored), err
}

// Set checks a value and stores it. An empty value restores the default.
func (h Home) Set(key, value string) error {
	one, err := lookUp(key)
	if err != nil {
		return err
	}
	value = strings.TrimSpace(value)
	if err := one.parse(one.valueIn(values{key: value})); err != nil {
		return fmt.Errorf("%w: %s cannot be %q: %w", ErrBadSetting, key, value, err)
	}
	lock := flock.New(h.Path("config.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	file := SettingsFile
	if one.secret {
		file = SecretsFile
	}
	stored, err := h.read(file)
	if err != nil {
		return err
	}
	if stored[key] = value; value == "" {
		delete(stored, key)
	}
	data, err := json.MarshalIndent(stored, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(h.Path(file), append(data, '\n'))
}

func lookUp(key string) (setting, error) {
	table := new(Settings).table()
	i := slices.IndexFunc(table, func(s setting) bool { return s.key == key })
	if i < 0 {
		return setting{}, fmt.Errorf("%w: there is no setting %q; `peerdetect config list` shows them", ErrBadSetting, key)
	}
	return table[i], nil
}

func (s setting) valueIn(stored values) string {
	if value := stored[s.key]; value != "" {
		return value
	}
	return s.initial
}

func (h Home) readAll() (values, error) {
	settings, err := h.read(SettingsFile)
	if err != nil {
		return nil, err
	}
	secrets, err := h.read(SecretsFile)
	maps.Copy(settings, secrets)
	return settings, err
}

func (h Home) read(file string) (values, error) {
	stored := values{}
	data, err := os.ReadFile(h.Path(file))
	if errors.Is(err, fs.ErrNotExist) {
		return stored, nil
	}
	if err == nil {
		err = json.Unmarshal(data, &stored)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the settings in %s; mend or delete that file: %w", h.Path(file), err)
	}
	if stored == nil {
		return values{}, nil
	}
	return stored, nil
}
