package main

import (
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// inputFiles has an entry for each time that the command has read a file. No output may replace one.
var inputFiles struct {
	sync.Mutex
	all []inputFile
}

type inputFile struct {
	info fs.FileInfo
	role string
}

// protect keeps a file from being replaced, under any of its names. The role ends "it is …".
func protect(path, role string) {
	info, err := os.Stat(path)
	if path == "-" {
		info, err = os.Stdin.Stat()
	}
	if err == nil && info.Mode().IsRegular() {
		inputFiles.Lock()
		defer inputFiles.Unlock()
		inputFiles.all = append(inputFiles.all, inputFile{info, role})
	}
}

// allowReplacing is for a file that is read in order to be updated. If it is read for another purpose too, it stays protected.
func allowReplacing(path string) {
	inputFiles.Lock()
	defer inputFiles.Unlock()
	if i := findInput(path); i >= 0 {
		inputFiles.all = slices.Delete(inputFiles.all, i, i+1)
	}
}

func checkNotAnInput(path string) error {
	inputFiles.Lock()
	defer inputFiles.Unlock()
	if i := findInput(path); i >= 0 {
		return fmt.Errorf("it is %s, and would be lost; choose another name", inputFiles.all[i].role)
	}
	return nil
}

func findInput(path string) int {
	info, err := os.Stat(path)
	return slices.IndexFunc(inputFiles.all, func(in inputFile) bool { return err == nil && os.SameFile(in.info, info) })
}
