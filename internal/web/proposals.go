package web

import "context"

func (s *site) readProposals(ctx context.Context, page *mentionsPage) (err error) {
	if page.Watch.ID != 0 && page.IsStaff {
		page.Proposals, err = page.analyst.Proposals(ctx, page.Watch)
	}
	return err
}

// except adds to a watch the exception that it proposed.
func (s *site) except(v *visit) error {
	w, err := s.watch(v, v.r.PostFormValue("watch"))
	if err != nil {
		return err
	}
	if _, err := v.analyst.AcceptProposal(v.r.Context(), w, v.r.PostFormValue("phrase")); err != nil {
		return err
	}
	back := v.back()
	back.Set("excepted", "1")
	return v.toMentions(back)
}
