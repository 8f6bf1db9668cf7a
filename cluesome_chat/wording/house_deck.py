"""The house's slips: things, phrases and names that are fair to clue wherever English is spoken."""

_THINGS = """
    acorn; acrobat; alarm clock; alphabet; ambulance; anchor; ant; apron; aquarium; archery; arrow;
    astronaut; attic; avalanche; avocado; backpack; badminton; bagpipes; bakery; balcony; ballet;
    balloon; bamboo; banana; bandage; banjo; barcode; basketball; bathtub; battery; beard; beaver;
    beehive; bicycle; binoculars; birthday; blanket; blizzard; bookmark; boomerang; bow tie;
    bridge; broccoli; broom; bubble; bulldozer; butterfly; button; cactus; calculator; calendar;
    camel; camera; campfire; candle; canoe; carpet; carrot; castle; caterpillar; cave; chameleon;
    chandelier; cheetah; chess; chimney; chocolate; chopsticks; cinnamon; circus; cloud; clown;
    coconut; coffee; comet; compass; coral reef; corkscrew; crab; crayon; crocodile; crossword;
    crown; crystal ball; cucumber; curtain; dandelion; dentist; desert; diamond; diary; dice;
    dictionary; dinosaur; dishwasher; dolphin; dominoes; doorbell; dragon; dragonfly; drawbridge;
    drum; eagle; echo; eclipse; elbow; elephant; envelope; equator; escalator; eyebrow; feather;
    Ferris wheel; fingerprint; fireplace; fireworks; flag; flamingo; flute; fog; footprint;
    fortune cookie; fossil; fountain; frog; garlic; ghost; giraffe; glacier; glove; goldfish; golf;
    gorilla; gravity; greenhouse; guitar; hammer; hammock; hamster; handshake; harmonica; harp;
    headphones; hedgehog; helicopter; helmet; hiccup; hippopotamus; honey; honeymoon; hopscotch;
    horizon; horseshoe; hot air balloon; hourglass; hummingbird; ice cream; iceberg; icicle; island;
    jellyfish; jigsaw puzzle; juggler; jungle; kaleidoscope; kangaroo; karaoke; karate; kettle;
    keyboard; kite; knight; knitting; koala; ladder; lantern; leap year; lemon; library; lifeguard;
    light bulb; lighthouse; lightning; lipstick; llama; lobster; lollipop; lullaby; magician;
    magnet; magnifying glass; mango; map; marathon; marshmallow; mask; maze; mermaid; microphone;
    microscope; microwave; midnight; mirror; mosquito; museum; mushroom; mustard; needle; nest;
    newspaper; noodles; oasis; octopus; olive; onion; opera; orchestra; origami; ostrich; owl;
    oxygen; oyster; pancake; panda; paper clip; parachute; parrot; passport; password; peacock;
    peanut butter; pearl; pelican; pencil; penguin; perfume; piano; picnic; piggy bank; pillow;
    pineapple; pirate; pizza; platypus; plumber; pocket; polar bear; popcorn; porcupine; postcard;
    potato; pumpkin; puppet; pyramid; quicksand; rainbow; referee; reindeer; remote control;
    rhinoceros; robot; rocket; rocking chair; roller coaster; rubber duck; saddle; sandcastle;
    sandwich; satellite; saxophone; scarecrow; scissors; screwdriver; seahorse; seesaw; selfie;
    shadow; shampoo; shark; shoelace; skateboard; skeleton; skyscraper; sleeping bag; sloth; snail;
    sneeze; snorkel; snowflake; snowman; soap; spaghetti; spider; sponge; squirrel; stapler;
    starfish; stethoscope; strawberry; submarine; suitcase; sundial; sunflower; sunglasses;
    surfboard; sushi; swan; tadpole; tambourine; tattoo; taxi; teapot; teddy bear; telescope;
    tennis; tent; thermometer; thunder; tiger; tightrope; time machine; toaster; toothbrush;
    tornado; tortoise; tractor; traffic light; trampoline; treadmill; treasure; tree house;
    triangle; trombone; trophy; tulip; tunnel; twins; typewriter; umbrella; unicorn; vacuum cleaner;
    vampire; vanilla; violin; volcano; waffle; wallet; walrus; waterfall; watermelon; whale;
    wheelbarrow; whistle; wig; windmill; wizard; woodpecker; xylophone; yawn; yo-yo; yoga; zebra
"""
_PHRASES = """
    Achilles heel; against the clock; all ears; back to square one; bad hair day;
    ball of wool; beauty sleep; bed and breakfast; behind the scenes; bells and whistles; best man;
    better late than never; Big Bang; bite the bullet; black hole; blind date; body language;
    bookworm; brainstorm; break a leg; break the ice; bucket list; bury the hatchet; call it a day;
    can of worms; chain reaction; cliffhanger; cloud nine; cold feet; cold shoulder; comfort zone;
    copycat; couch potato; crocodile tears; cry wolf; cut corners; dark horse; daydream; deadline;
    déjà vu; domino effect; down to earth; dress rehearsal; early bird; easy come, easy go;
    elbow grease; face the music; fairy tale; fingers crossed; first aid; fish out of water;
    food for thought; full moon; goose bumps; guinea pig; happily ever after; head over heels;
    heart of gold; hide and seek; high five; hit the road; hold your horses; home sweet home;
    hot potato; in a nutshell; jet lag; last straw; lost and found; love at first sight;
    message in a bottle; musical chairs; needle in a haystack; night owl; once in a blue moon;
    once upon a time; out of the blue; paper plane; pen name; pins and needles; poker face;
    rags to riches; red carpet; red herring; red tape; ring a bell; rock paper scissors;
    rocket science; rule of thumb; rush hour; safe and sound; salt and pepper; second nature;
    shooting star; silver lining; sixth sense; skeleton key; small talk; smell a rat;
    spill the beans; standing ovation; sweet tooth; teacher's pet; tip of the iceberg;
    tongue twister; trial and error; tug of war; under the weather; upside down; wear and tear;
    white lie; wild goose chase; window shopping; wishful thinking; word of mouth; writer's block
"""
_NAMES = """
    Abraham Lincoln; Agatha Christie; Aladdin; Albert Einstein; Alice in Wonderland;
    Amelia Earhart; Amsterdam; Antarctica; Atlantis; Australia; Bambi; Barbie; Batman; Big Ben;
    Bob Marley; Brazil; Bruce Lee; Buckingham Palace; Bugs Bunny; Canada; Captain Hook;
    Charles Darwin; Charles Dickens; Charlie Chaplin; Cinderella; Cleopatra; Colosseum; Cupid;
    Darth Vader; Dead Sea; Donald Duck; Dracula; Easter Island; Egypt; Eiffel Tower;
    Elvis Presley; Florence Nightingale; Frankenstein; Frida Kahlo; Garfield; Godzilla; Goldilocks;
    Grand Canyon; Great Barrier Reef; Great Wall of China; Halloween; Hamlet; Hansel and Gretel;
    Harry Potter; Hawaii; Hercules; Hollywood; Homer Simpson; Humpty Dumpty; Iceland;
    Indiana Jones; Isaac Newton; Jamaica; James Bond; Jane Austen; Joan of Arc; Julius Caesar;
    Jupiter; Jurassic Park; King Arthur; King Kong; Lego; Leonardo da Vinci;
    Little Red Riding Hood; Loch Ness Monster; Madagascar; Marco Polo; Marilyn Monroe; Mars;
    Mary Poppins; Medusa; Mickey Mouse; Milky Way; Moby Dick; Mona Lisa; Monopoly; Morse code;
    Mount Everest; Mount Fuji; Muhammad Ali; Neil Armstrong; Nelson Mandela; New York; New Zealand;
    Niagara Falls; Nobel Prize; North Pole; Oliver Twist; Pac-Man; Pacific Ocean; Pandora's box;
    Paris; Peter Pan; Pinocchio; Pluto; Popeye; Rapunzel; Robin Hood; Robinson Crusoe;
    Romeo and Juliet; Rubik's Cube; Sahara; Santa Claus; Saturn; Scooby-Doo; Scrabble;
    Sherlock Holmes; Shrek; Sleeping Beauty; Snoopy; Snow White; Spider-Man; Star Wars;
    Statue of Liberty; Stonehenge; Superman; Switzerland; Sydney Opera House; Taj Mahal; Tarzan;
    Tetris; Titanic; Tokyo; Tom and Jerry; Tooth Fairy; Trojan horse; Usain Bolt; Venice;
    Vincent van Gogh; Walt Disney; William Shakespeare; Willy Wonka; Wimbledon; Winnie the Pooh;
    Wonder Woman; Yoda; Zeus; Zorro
"""

HOUSE_DECK = tuple(slip.strip() for slip in ";".join([_THINGS, _PHRASES, _NAMES]).split(";"))
HOUSE_AUTHOR = "(house)"
