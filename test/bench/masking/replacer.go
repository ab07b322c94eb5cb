// The peer from Go's standard library: strings.Replacer over standard input.
// Usage: replacer VALUES_FILE < input > output
// It prints to standard error how many milliseconds it spent replacing, reads and writes aside.
package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"time"
	"unsafe"
)

// Blocks are large, and a value that lies across two is missed: both are to the peer's advantage.
const blockSize = 8 << 20

func main() {
	file, err := os.ReadFile(os.Args[1])
	if err != nil {
		panic(err)
	}
	pairs := []string{}
	for _, value := range strings.Split(strings.TrimSpace(string(file)), "\n") {
		pairs = append(pairs, value, "[REDACTED]")
	}
	replacer := strings.NewReplacer(pairs...)

	block := make([]byte, blockSize)
	var spent time.Duration
	for {
		size, _ := io.ReadFull(os.Stdin, block)
		if size == 0 {
			break
		}
		filled := block[:size]
		start := time.Now()
		masked := replacer.Replace(*(*string)(unsafe.Pointer(&filled)))
		spent += time.Since(start)
		io.WriteString(os.Stdout, masked)
	}
	fmt.Fprintln(os.Stderr, spent.Seconds()*1000)
}
