package merge

// FindWith is [Find], and gives the generic host its settings by name.
func FindWith(id string, values map[string]string) (*Profile, error) {
	if id != GenericID {
		return Find(id)
	}
	settings := DefaultSettings()
	for name, value := range values {
		if err := settings.Set(name, value); err != nil {
			return nil, err
		}
	}
	return Generic(settings), nil
}
