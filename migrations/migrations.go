// Package migrations embeds the numbered SQL files that build the schema. It is not public API.
//
// An up file runs as one transaction and must end with
//
//	UPDATE schema_migrations SET dirty = false;
//
// so that the flag is cleared exactly when the file commits. A flag found set
// therefore means that the file was rolled back, and can be run again.
//
// A function must not depend on its caller's search_path. Give it a body in standard SQL, which is
// bound when it is made and can be inlined, or else SET search_path FROM CURRENT: while a file runs,
// the path is cgtdb's schema.
package migrations

import "embed"

// Prefix begins the name of everything that the migrations make and that is not public.
const Prefix = "cgt_"

// Files holds NNNN_name.up.sql and NNNN_name.down.sql for each version.
//
//go:embed *.up.sql *.down.sql
var Files embed.FS

// Link lets a database call the solver service. A superuser runs it in a transaction, with the
// service's address in the setting cgtdb.solver. It leaves the setting cgtdb.link as the comment of
// [LinkFunction], and can be run again.
//
//go:embed link.sql
var Link string

// LinkFunction is the function through which the schema reaches the service.
const LinkFunction = "information_schema.cgt_solver"
