package cli

import (
	"context"
	"fmt"
	"io"
	"os"
)

// A console is the streams of one run. Results go to out, messages and
// progress to err.
type console struct {
	in       io.Reader
	out, err io.Writer
}

// open opens a command's FILE argument, where "-" is standard input.
//
// A wait for a terminal or a pipe cannot be called off, and would outlast Ctrl-C.
// So the waiting is done apart, and what is returned fails once ctx has ended.
func (c *console) open(ctx context.Context, name string) (io.ReadCloser, error) {
	if name != "-" {
		if info, err := os.Stat(name); err == nil && info.IsDir() {
			return nil, fmt.Errorf("%s is a folder, not a file", name)
		} else if err != nil || info.Mode().IsRegular() {
			return os.Open(name)
		}
	}
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() { writer.CloseWithError(c.copyFrom(name, writer)) }()
	return reader, nil
}

func (c *console) copyFrom(name string, to io.Writer) error {
	from := c.in
	if name != "-" {
		pipe, err := os.Open(name) // this waits too, until the pipe has a writer
		if err != nil {
			return err
		}
		defer pipe.Close()
		from = pipe
	}
	_, err := io.Copy(to, from)
	return err
}
