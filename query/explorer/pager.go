package explorer

import "strconv"

// A pager is one page of a long list.
type pager struct {
	Page  int `json:"page"`
	Pages int `json:"pages"`

	// length is that of a full page.
	length int
	// address leads to a page, given its number.
	address func(page string) string
}

// pagerOf reads the parameter page, for a list of so many things.
func pagerOf(r *request, total int64, length int, address func(page string) string) (p pager, err error) {
	p.length, p.address = length, address
	p.Pages = max(1, int((total+int64(length)-1)/int64(length)))
	p.Page, err = r.number("page", 1, 1, p.Pages)
	return p, err
}

// skipped counts the things on earlier pages.
func (p pager) skipped() int64 { return int64(p.Page-1) * int64(p.length) }

// Turned returns the address of the page so many further on, or nothing if there is none.
func (p pager) Turned(pages int) string {
	if p.Page+pages < 1 || p.Page+pages > p.Pages {
		return ""
	}
	return p.address(strconv.Itoa(p.Page + pages))
}
