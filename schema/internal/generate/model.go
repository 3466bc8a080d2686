package main

import (
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/load"
)

// A model is the hand-written input, whose fields kinds/*.cue explains.
type model struct {
	Kinds    map[string]kind            `json:"kinds"`
	Prefixes map[string]string          `json:"prefixes"`
	Renames  map[string]string          `json:"renames"`
	Members  map[string]map[string]hint `json:"members"`
}

type kind struct {
	Service   string `json:"service"`
	Operation string `json:"operation"`
	Described string `json:"described"`
	Naming    struct {
		Field string `json:"field"`
	} `json:"naming"`
}

type hint struct {
	Type      string            `json:"type"`
	Later     bool              `json:"later"`
	Ref       []string          `json:"ref"`
	RefByKey  map[string]string `json:"refByKey"`
	Pairs     []string          `json:"pairs"`
	Unordered bool              `json:"unordered"`
	IDs       bool              `json:"ids"`
	OrderRule string            `json:"orderRule"`
	Unit      *struct {
		Suffix string `json:"suffix"`
		Factor int    `json:"factor"`
	} `json:"unit"`
}

func readModel(dir string) (*model, error) {
	instance := load.Instances([]string{"kinds.cue", "members.cue"}, &load.Config{Dir: dir})[0]
	m := &model{}
	return m, cuecontext.New().BuildInstance(instance).Decode(m)
}
