package config

import (
	"errors"
	"math"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/multiformats/go-multiaddr"

	"github.com/peerdetect/peerdetect/internal/message"
)

func text(field *string) func(string) error {
	return func(value string) error {
		*field = value
		return nil
	}
}

func oneOf(field *string, choices ...string) func(string) error {
	return func(value string) error {
		i := slices.IndexFunc(choices, func(c string) bool { return strings.EqualFold(c, value) })
		if i < 0 {
			return message.New("setting-needs-choice", strings.TrimPrefix(strings.Join(choices, ", "), ", "))
		}
		*field = choices[i]
		return nil
	}
}

func truth(field *bool) func(string) error {
	return func(value string) (err error) {
		if *field, err = strconv.ParseBool(value); err != nil {
			return message.New("setting-needs-truth")
		}
		return nil
	}
}

func whole(field *int, least, most int) func(string) error {
	return func(value string) (err error) {
		if *field, err = strconv.Atoi(value); err != nil || *field < least || *field > most {
			return message.New("setting-needs-whole-number", message.Number(least), message.Number(most))
		}
		return nil
	}
}

func positive(field *float64) func(string) error {
	return func(value string) (err error) {
		if *field, err = strconv.ParseFloat(value, 64); err != nil || !(*field > 0) || math.IsInf(*field, 0) {
			return message.New("setting-needs-positive-number")
		}
		return nil
	}
}

func list(field *[]string) func(string) error {
	return func(value string) error {
		*field = strings.Fields(strings.ReplaceAll(value, ",", " "))
		return nil
	}
}

func folder(field *string) func(string) error {
	return func(value string) error {
		if *field = value; value != "" && !filepath.IsAbs(value) {
			return message.New("setting-needs-full-path")
		}
		return nil
	}
}

func address(field *string) func(string) error {
	return func(value string) error {
		if *field = value; value == "" {
			return nil
		}
		if _, err := multiaddr.NewMultiaddr(value); err != nil {
			return message.New("setting-needs-multiaddr")
		}
		return nil
	}
}

func addresses(field *[]string) func(string) error {
	return func(value string) error {
		errs := []error{list(field)(value)}
		for i := range *field {
			errs = append(errs, address(&(*field)[i])((*field)[i]))
		}
		return errors.Join(errs...)
	}
}

func webAddress(field *string) func(string) error {
	return func(value string) error {
		if *field = value; value == "" {
			return nil
		}
		if u, err := url.Parse(value); err != nil || u.Host == "" || (u.Scheme != "http" && u.Scheme != "https") {
			return message.New("setting-needs-web-address")
		}
		return nil
	}
}
