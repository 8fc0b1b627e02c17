package main

func Example() {
	main()
	// Output:
	// 1 digging 0
	// 2 digging 0
	// 3 digging 2
	// 4 digging 2
	// 5 digging 2
	// 6 digging 4
	// 7 digging 4
	// 8 resting 4
}
