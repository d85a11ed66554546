package store

import (
	"context"
	"io/fs"
)

var (
	VersionsIn  = versionsIn
	ForPrograms = forPrograms
)

func (s *Store) MigrateTo(ctx context.Context, files fs.FS, target int) error {
	return s.migrateTo(ctx, files, target)
}
