// Exercise does all that depends on the shape of a function's code or on the runtime's table of functions.
package main

import (
	"fmt"
	"maps"
	"reflect"
	"runtime"
	"slices"
	"time"
)

type tree struct{ left, right *tree }

func (t tree) String() string { return "a tree" }

// grow makes the stack move, and collects garbage while only the stack points to the tree.
func grow(depth int) *tree {
	if depth == 0 {
		runtime.GC()
		return nil
	}
	t := &tree{right: &tree{}}
	t.left = grow(depth - 1)
	return t
}

func (t *tree) size() int {
	if t == nil {
		return 0
	}
	return 1 + t.left.size() + t.right.size()
}

func recovered(f func()) (did bool) {
	defer func() { did = recover() != nil }()
	f()
	return false
}

func main() {
	fmt.Println(grow(2000).size())

	squares := make(chan int)
	go func() {
		defer close(squares)
		for i := range 9 {
			if i%3 == 0 {
				time.Sleep(time.Millisecond)
				continue
			}
			squares <- i * i
		}
	}()
	seen := map[int]bool{}
	for n := range squares {
		seen[n] = true
	}
	fmt.Println(slices.Sorted(maps.Keys(seen)))

	var none *tree
	var stringer fmt.Stringer = none
	fmt.Println(recovered(func() { _ = stringer.String() }), recovered(func() { none.left = nil }), recovered(func() { _ = []int{}[len(seen)] }))

	made := reflect.MakeFunc(reflect.TypeOf(grow), func([]reflect.Value) []reflect.Value { return []reflect.Value{reflect.ValueOf(grow(500))} })
	fmt.Println(made.Interface().(func(int) *tree)(0).size())

	_, file, _, _ := runtime.Caller(0)
	fmt.Println(file)
}
