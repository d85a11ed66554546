package service

import (
	"crypto/rand"
	"errors"
	"fmt"

	"github.com/jackc/pgx/v5/pgproto3"
	"github.com/xdg-go/scram"
)

// A login checks a client's password by SCRAM, so that the password never crosses the network.
// The zero login lets anyone in.
type login struct{ server *scram.Server }

var errWrongPassword = errors.New("wrong password for the solver service")

func newLogin(password string) (login, error) {
	if password == "" {
		return login{}, nil
	}
	client, err := scram.SHA256.NewClient("", password, "")
	if err != nil { // its text would repeat the password
		return login{}, errors.New("the password has a character that SCRAM does not allow")
	}
	stored, err := client.GetStoredCredentialsWithError(scram.KeyFactors{Salt: rand.Text(), Iters: 4096})
	if err != nil {
		return login{}, err
	}
	server, err := scram.SHA256.NewServer(func(string) (scram.StoredCredentials, error) { return stored, nil })
	return login{server}, err
}

func (l login) check(client *pgproto3.Backend) error {
	if l.server == nil {
		return nil
	}
	talk := l.server.NewConversation()
	offer := &pgproto3.AuthenticationSASL{AuthMechanisms: []string{"SCRAM-SHA-256"}}
	first, err := prompt[*pgproto3.SASLInitialResponse](client, offer, pgproto3.AuthTypeSASL)
	if err != nil {
		return err
	}
	challenge, err := talk.Step(string(first.Data))
	if err != nil {
		return err
	}
	proof, err := prompt[*pgproto3.SASLResponse](client, &pgproto3.AuthenticationSASLContinue{Data: []byte(challenge)}, pgproto3.AuthTypeSASLContinue)
	if err != nil {
		return err
	}
	signature, err := talk.Step(string(proof.Data))
	if err != nil || !talk.Valid() {
		return errWrongPassword
	}
	client.Send(&pgproto3.AuthenticationSASLFinal{Data: []byte(signature)})
	return nil
}

// prompt sends one step of the login, and returns the client's reply.
func prompt[Reply pgproto3.FrontendMessage](client *pgproto3.Backend, step pgproto3.BackendMessage, kind uint32) (reply Reply, err error) {
	client.Send(step)
	if err := errors.Join(client.SetAuthType(kind), client.Flush()); err != nil {
		return reply, err
	}
	message, err := client.Receive()
	if err != nil {
		return reply, err
	}
	reply, ok := message.(Reply)
	if !ok {
		return reply, fmt.Errorf("the client sent %T in the middle of its login", message)
	}
	return reply, nil
}
