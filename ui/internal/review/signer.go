package review

import (
	"encoding/json"
	"os"

	"github.com/peerdetect/peerdetect/internal/config"
)

// signerFile is where a home remembers what was last typed into a signed report.
const signerFile = "signer.json"

// A signer is who signs a board's report or a certificate.
type signer struct {
	Professor   string `json:"professor"`
	Institution string `json:"institution"`
}

// lastSigner starts from the name that colleagues know the user by.
func lastSigner(home config.Home) (signer, error) {
	var last signer
	if data, err := os.ReadFile(home.Path(signerFile)); err == nil && json.Unmarshal(data, &last) == nil {
		return last, nil
	}
	settings, err := home.Settings()
	return signer{Professor: settings.Name}, err
}

func (s signer) remember(home config.Home) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return config.WriteFile(home.Path(signerFile), data)
}
