// Package setuptest holds the files that install and schedule cgtdb to what the manual says of them.
package setuptest
