"""Common given names. One tells a person from a place or a section, where nothing on the page says which is meant."""

_NAMES = """
aaron abby abdul abigail achim ada adam adele adrian adriana adrien agata agathe agnes agnieszka ahmad ahmed aisha
akira alain alan albert alberto albrecht aldo alejandra alejandro aleksander aleksandra alessandra alessandro alessia
alex alexa alexander alexandra alexandre alexei alexis alfonso alfred alfredo ali alice alicia alina aline alison
allison alois alyssa amanda amber amelia amelie amir amit amy amélie ana anastasia anaïs anders andi andre andrea
andreas andrei andrew andrzej andré andrés andy anette angela angelika angelo anil anita anja anke ann anna annabel
anne annemarie annemiek annett annette annie annika anthony antje antoine anton antonella antonia antonio antónio
ariane arjun armin arnaud arnd arne arno arnold arthur artur arturo ashley astrid audrey aurélie axel ayşe barbara
barry bart bastian beat beata beate beatrice beatriz becky ben benedikt benjamin benno benoît bernadette bernard
bernardo bernd bernhard bert bertrand beth bettina betty bianca bill birgit birte björn bjørn bob bodo boris brad
brandon brenda brendan brett brian bridget brigitte britta brittany brooke bruce bruno bryan burkhard bärbel béatrice
caitlin cameron camila camille carina carl carla carlo carlos carly carmen carol carola carole carolin carolina
caroline carolyn carrie carsten casey catarina catherine cathy cecilia chad chantal charles charlie charlotte cheryl
chiara chloe chloé chris christa christel christian christiane christina christine christof christoph christophe
christopher cindy claire clara clare claude claudia claudio claus clemens cláudio clément colin colleen connie conor
constanze corey corinna corinne cornelia courtney craig cristian cristina cynthia cécile cédric céline césar dagmar
damian damien dan dana daniel daniela daniele danielle danny daria dario darren dave david davide dean debbie deborah
deepak delphine denis denise deniz dennis derek detlef diana diane didier diego dieter dietmar dietrich dirk dmitry
dominic dominik dominique don donald donna doreen doris dorota dorothea dorothee dorothy doug douglas dylan eberhard
eckhard ed eddie edgar edith eduard eduardo edward edwin eileen elaine eleanor elena eleonora eli elias elif elisa
elisabeth elise eliza elizabeth elke ella ellen ellie elliot elmar elsa emanuel emil emilia emiliano emilie emilio
emily emma emmanuel emre enrico enrique eric erica erich erik erika erin ernesto ernst erwin esteban esther ethan eugen
eva evan evelyn ewa fabian fabien fabienne fabio fabrice falk fanny fatima fatma federica federico felipe felix
ferdinand fernanda fernando filip filippo finn fiona florent florian frances francesca francesco francis francisco
franck franco frank franz franziska françois françoise frauke fred frederic frederik friederike friedrich fritz
frédéric fábio gabi gabriel gabriela gabriele gabriella gabrielle gaby gareth gary gavin gemma geoff georg george
georges gerald gerd gerhard gernot gerrit gesa giacomo gianluca gianni gilles gina giorgio giovanna giovanni gisela
giulia giulio giuseppe glenn gloria gonzalo gordon grace graham greg gregor gregory greta grzegorz gudrun guido
guilherme guillaume guillermo gunnar gunter gustav gustavo gérard götz günter günther hakan hanna hannah hannes hanno
hans harald harriet harry hartmut hasan hassan hauke heather hector heide heidi heike heiko heiner heinrich heinz helen
helena helene helga helge helmut hendrik henk henning henri henriette henrik henrique henry herbert hermann hervé
hilary hildegard hiroshi holger holly horst howard hubert hugh hugo håkan héctor hélène ian ibrahim ida ignacio igor
ilaria ilka ilona ilse imke ina ines inga inge ingo ingrid inés irene irina iris isaac isabel isabell isabella isabelle
ivan ivana ivo iván jack jackie jacob jacqueline jacques jaime jake jakob jakub james jamie jan jana jane janet janice
janina janine janna jannik janosch jared jasmin jasmine jason jasper javier jay jean jeanette jeanne jeff jeffrey jen
jenn jenna jennifer jenny jens jeremy jeroen jerry jesper jess jesse jessica jesús jil jill jim jimmy jiří jo joachim
joan joana joanna joanne joaquín jochen joe joel joerg johan johann johanna johannes john johnny jon jonas jonathan
joost jordi jorge joris jose josef joseph josephine josh joshua josé joyce joão juan judith judy juergen juha jule
jules julia julian juliana juliane julie julien juliette julio julius julián justin justine jutta jérôme jörg jörn
jürgen kai kaitlyn karen kari karim karin karina karl karla karolina karsten katarzyna kate katharina katherine
kathleen kathrin kathryn kathy katia katie katja katrin katy kay kayla keith kelly kelsey ken kenji kenneth kerry
kerstin kevin kilian kim kimberly kira kirsten klara klaus knut konrad konstantin kristen kristian kristin kristina
krzysztof kurt kyle laetitia lara larissa larry lars laura laure lauren laurence laurent laurie lawrence lea leah lena
lennart leo leon leonard leonardo leonhard leonie leslie leticia liam lilian lilly lily lina linda lindsay lindsey
linus lionel lisa liz lorena lorenz lorenzo lori lothar lotte louis louisa louise luc luca lucas lucia luciana luciano
lucie lucy lucía ludwig luigi luis luisa luise luiz lukas luke lutz luís lydia lynn léa maarten maciej madeleine mads
magdalena maggie magnus maik maike maja malcolm malin malte mandy manfred manon manuel manuela mara marc marcel marcela
marcelo marcia marcin marco marcos marcus mareike marek maren margaret margit margot maria mariam marian mariana
marianne mariano marie marina mario marion marisa marissa marius mark marko markus marlene marlies marta martha martijn
martin martina martine martín marvin mary maryam maría massimo mateo mateusz mathias mathieu mathilde mats matt matteo
matthew matthias matthieu mattia mattias maureen maurice mauricio maurizio mauro max maxim maxime maximilian maya
małgorzata meg megan meghan mehmet meike melanie melina melissa meredith merle mette mia micha michael michaela michal
michał michel michele michelle miguel mikael mike mikko milena mira miriam mirjam mirko mohamed mohammad mohammed molly
mona monica monika monique moritz morten muhammad murat mustafa mélanie mónica nadia nadine nadja nancy naomi natalia
natalie natascha natasha nathalie nathan neha neil nele nicholas nick nico nicola nicolas nicole nicolás niels nigel
nik nikita nikki niklas niko nikola nikolai nikolaus nils nina noah nora norbert norman nuria olaf ole olga oliver
olivia olivier omar oscar oskar otto owen pablo pam pamela paola paolo pascal pascale patrice patricia patrick patrik
patrizia patrycja paul paula pauline paulo pavel paweł pedro peggy pekka pete peter petr petra phil philip philipp
philippe phillip pia pierre piet pieter pietro pilar piotr pooja priya quentin rachael rachel rafael rafał rahul
raimund rainer raj rajesh ralf ralph ramona ramón randy raphael raphaël raquel rasmus ravi ray raymond raúl rebecca
rebekka regina regine reiner reinhard reinhold renata renate renato rene rené reto ricarda ricardo riccardo richard
rick rico rita rob robert roberta roberto robin robyn rocío rodrigo roger roland rolf romain romy ron ronald ronja
ronny rory rosa rosie ross roy ruben rubén rudi rudolf rui rupert russell ruth ryan rémi rüdiger sabine sabrina sally
salvatore sam samantha samir samuel sandra sandrine sandro sanjay sanne sara sarah sascha saskia scott sean sebastian
sebastián selina serge sergei sergey sergio seth shane shannon sharon shawn sheila sibylle siegfried sigrid silke
silvia silvio simon simona simone sina sofia sofie sofía sonia sonja sophia sophie stacey stacy stefan stefania
stefanie stefano steffen steffi stella stephan stephanie stephen steve steven stuart stéphane stéphanie sue sunil susan
susana susann susanna susanne suzanne sven svenja svetlana swantje sybille sylvain sylvia sylvie sébastien sérgio sönke
sören søren tabea takashi tamara tania tanja tanya tara tatiana tatjana ted teresa terry tessa theo theresa thiago
thibault thierry thilo thomas thorsten tiago tiffany till tilman tilo tim timo timothy tina tino tobias toby todd tom
tomas tomasz tommaso tommy tomás tomáš toni tony torben torsten tracy travis trevor tristan tyler udo ulf uli ulla
ulrich ulrike urs ursula uta ute uwe valentin valentina valeria valerie valérie vanessa vera verena veronica veronika
verónica vicente vicky victor victoria vijay viktor viktoria vincent vincenzo vinícius viola virginie vivian viviane
vivien vladimir volker véronique víctor walter wayne wendy werner wiebke wilfried wilhelm willem willi william wim
winfried wojciech wolfgang wolfram wouter xavier yann yannick yasemin yasmin yolanda yuki yusuf yves yvonne zach
zachary zeynep zoe zofia zoë álvaro ángel élodie émilie éric óscar łukasz александр алексей анастасия андрей анна
виктор владимир дарья дмитрий евгений екатерина елена иван игорь ирина максим марина мария михаил наталья николай олег
ольга павел светлана сергей татьяна юлия юрий
"""
GIVEN_NAMES = frozenset(_NAMES.split())
